import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { filesIn, readStore } from '../config/files.js';
import { UsageError } from '../usage-error.js';
import { type Command, type Instance, type Notice, receive, runningFolder, send } from './protocol.js';

export function listInstances(home: string): (Instance & { file: string })[] {
  return filesIn(runningFolder(home))
    .filter((file) => file.endsWith('.json'))
    .flatMap((file) => {
      try {
        return [{ ...(JSON.parse(readStore(file) ?? '') as Instance), file }];
      } catch {
        // It has just gone, or a crash has cut it short.
        return [];
      }
    })
    .sort((a, b) => b.startedAt - a.startedAt);
}

/** Undefined for a proxy that has gone; what it left behind is cleared away. */
export async function connectTo(instance: Instance & { file: string }): Promise<net.Socket | undefined> {
  const socket = net.connect(instance.socket);
  try {
    await once(socket, 'connect');
    return socket.on('error', () => {});
  } catch (error) {
    const gone = ['ECONNREFUSED', 'ENOENT'].includes((error as NodeJS.ErrnoException).code ?? '');
    if (gone)
      await Promise.allSettled([instance.file, instance.socket].map((file) => fs.promises.unlink(file))).then(() =>
        fs.promises.rmdir(path.dirname(instance.socket)).catch(() => {}),
      );
    return undefined;
  }
}

export async function order(
  instance: Instance & { file: string },
  command: Command,
): Promise<Extract<Notice, { type: 'done' }> | undefined> {
  const socket = await connectTo(instance);
  if (!socket) return undefined;
  send(socket, command);
  const notice = await new Promise<Notice | undefined>((resolve) => {
    receive<Notice>(socket, resolve);
    socket.on('close', () => resolve(undefined)).setTimeout(30_000, () => resolve(undefined));
  });
  socket.destroy();
  if (notice?.type === 'failed') throw new UsageError(notice.message);
  return notice?.type === 'done' ? notice : undefined;
}

/** So that a change holds by the time its command returns. A proxy with a broken policy reports that itself. */
export async function reloadAll(home: string): Promise<void> {
  await Promise.allSettled(listInstances(home).map((instance) => order(instance, { type: 'reload' })));
}

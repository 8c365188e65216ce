import fs from 'node:fs';
import path from 'node:path';
import { MIB } from './limits.js';
import type { Scanner } from './scanner.js';
import { bufferSource, fileSource, type Source, Spool } from './source.js';
import type { Finding } from './types.js';

export interface FileResult {
  file: string;
  findings?: Finding[];
  /** Why it could not be read. */
  fault?: string;
}

/** Inside a folder, links, devices and `.git` are passed over; named directly, they are read. */
function* filesUnder(named: string): Generator<FileResult> {
  try {
    if (named === '-' || !fs.statSync(named).isDirectory()) return yield { file: named };
    for (const entry of fs.readdirSync(named, { withFileTypes: true })) {
      const file = path.join(named, entry.name);
      if (entry.isFile()) yield { file };
      else if (entry.isDirectory() && entry.name !== '.git') yield* filesUnder(file);
    }
  } catch (error) {
    yield { file: named, fault: describe(error) };
  }
}

const describe = (error: unknown): string => (error as Error).message.replace(/^\w+: |, \w+ '.*$/gs, '');

async function withSource<Result>(file: string, use: (source: Source) => Promise<Result>): Promise<Result> {
  const fd = file === '-' ? undefined : fs.openSync(file, 'r');
  const spool = new Spool();
  try {
    const stats = fd === undefined ? undefined : fs.fstatSync(fd);
    if (fd !== undefined && stats?.isFile())
      return await use(stats.size <= MIB ? bufferSource(fs.readFileSync(fd)) : fileSource(fd, stats.size));
    // A pipe has no size, and can be read only once.
    for await (const chunk of fd === undefined ? process.stdin : fs.createReadStream('', { fd, autoClose: false }))
      spool.write(chunk);
    return await use(spool);
  } finally {
    spool.close();
    if (fd !== undefined) fs.closeSync(fd);
  }
}

export async function* scanPaths(
  scanner: Scanner,
  paths: string[],
  onProgress?: (bytes: number) => void,
): AsyncGenerator<FileResult> {
  let done = 0;
  for (const named of paths) {
    for (const { file, fault } of filesUnder(named)) {
      if (fault) {
        yield { file, fault };
        continue;
      }
      yield await withSource(file, async (source) => {
        const findings = await scanner.scan(source, {
          name: file,
          countLines: true,
          onProgress: (bytes) => onProgress?.(done + bytes),
        });
        done += source.size;
        return { file, findings: findings.filter(({ known }) => !known?.piece) };
      }).catch((error) => ({ file, fault: describe(error) }));
    }
  }
}

// The console's process: it follows the log, and serves one page on loopback.
import { once } from 'node:events';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { WebSocketServer } from 'ws';
import { auditFile } from '../audit/entry.js';
import { follow } from '../audit/read-log.js';
import { UsageError } from '../usage-error.js';
import { Access } from './access.js';
import { Audience } from './audience.js';
import { History } from './history.js';
import { PortClaim } from './port-claim.js';
import { readPageFiles, servePageFile } from './serve-page.js';

const LINES_AT_START = 20_000;
const LARGEST_MESSAGE = 16 * 1024;

export interface RunningConsole {
  /** With the token, in the fragment, which a browser sends to nobody. */
  address: string;
  /** Writes a private file that leads a browser to the address, and returns its path. */
  writeSignpost(): string;
  /** Rejects if the log can no longer be read. */
  following: Promise<void>;
  close(): void;
}

export async function startConsole(home: string, wantedPort: number): Promise<RunningConsole> {
  const files = readPageFiles();
  const server = http.createServer();
  const port = await listenOnLoopback(server, wantedPort);
  const claim = new PortClaim(home, port);
  const access = new Access(port);
  const history = new History();
  const audience = new Audience(home, history);
  const pages = new WebSocketServer({ noServer: true, maxPayload: LARGEST_MESSAGE });

  server.ref().on('request', (request, response) => servePageFile(files, access, request, response));
  server.on('upgrade', (request, socket, head) => {
    socket.on('error', () => {});
    if (!access.mayConnect(request)) {
      socket.end('HTTP/1.1 403 Forbidden\r\nconnection: close\r\ncontent-length: 0\r\n\r\n', () => socket.destroy());
      return;
    }
    claim.removeSignpost();
    pages.handleUpgrade(request, socket, head, (page) => audience.admit(page));
  });

  const stop = new AbortController();
  const address = `http://127.0.0.1:${port}/#${access.token}`;
  return {
    address,
    writeSignpost: () => claim.writeSignpost(address),
    following: fill(history, auditFile(home), stop.signal),
    close(): void {
      stop.abort();
      server.close().closeAllConnections();
      for (const page of pages.clients) page.terminate();
      audience.stopWatching();
      claim.release();
    },
  };
}

async function listenOnLoopback(server: http.Server, port: number): Promise<number> {
  try {
    // Unreferenced for now, so that a fault in the rest of the start ends the process.
    await once(server.listen(port, '127.0.0.1').unref(), 'listening');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error;
    throw new UsageError(`port ${port} is in use. Leave out --port to take any free one.`);
  }
  return (server.address() as AddressInfo).port;
}

async function fill(history: History, file: string, signal: AbortSignal): Promise<void> {
  for await (const { entry } of follow(file, LINES_AT_START, signal)) history.add(entry);
}

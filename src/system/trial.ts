// A real proxy in front of a local HTTPS server, in a folder of its own. Nothing leaves the machine.
import { once } from 'node:events';
import fs from 'node:fs';
import https from 'node:https';
import type { AddressInfo } from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { Authority, newAuthorityPem } from '../ca/authority.js';
import { type ProxyServer, startProxy } from '../proxy/proxy.js';

export const TRIAL_HOST = 'api.example.com';

export interface Trial {
  proxy: ProxyServer;
  folder: string;
  /** Allows the trial's host, and sends every host to the server. */
  policyFile: string;
  serverPort: number;
  /** The requests that reached the server, as `METHOD target`. */
  received: string[];
}

/** The proxy signs with `ca`, or else with a throwaway CA. */
export async function withTrial<Result>(
  use: (trial: Trial) => Promise<Result>,
  { ca }: { ca?: { key: string; cert: string } } = {},
): Promise<Result> {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'outgate-trial-'));
  const authority = new Authority(newAuthorityPem());
  const received: string[] = [];
  const server = https.createServer(authority.leafFor(TRIAL_HOST), (request, response) => {
    received.push(`${request.method} ${request.url}`);
    request.resume().on('end', () => response.writeHead(200, { 'content-type': 'application/json' }).end('{}'));
  });
  let proxy: ProxyServer | undefined;
  try {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const serverPort = (server.address() as AddressInfo).port;
    const policyFile = path.join(folder, 'config.yaml');
    const connectTo = { '*:*': `127.0.0.1:${serverPort}` };
    fs.writeFileSync(path.join(folder, 'origin.pem'), authority.certificate);
    fs.writeFileSync(
      policyFile,
      JSON.stringify({ presets: [], allow: [TRIAL_HOST], upstream: { ca: 'origin.pem', connectTo }, gateway: { ca } }),
    );
    proxy = await startProxy({ cwd: folder, env: { HOME: folder, OUTGATE_HOME: folder } });
    return await use({ proxy, folder, policyFile, serverPort, received });
  } finally {
    await proxy?.close();
    server.close();
    fs.rmSync(folder, { recursive: true, force: true });
  }
}

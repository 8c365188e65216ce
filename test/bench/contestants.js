// Starts the origin and the proxies, each as a process on loopback, and reads what they have used (Linux only).
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { Authority, newAuthorityPem } from '../../dist/ca/authority.js';
import { findProgram } from '../../dist/config/programs.js';
import { packageFile } from '../../dist/package-files.js';

export const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'outgate-bench-'));
export const BIN = packageFile('bin/outgate.js');
const children = [];
process.on('SIGINT', () => process.exit(130));
process.on('exit', () => {
  for (const child of children) child.kill('SIGKILL');
  fs.rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
});

export function write(name, content) {
  fs.writeFileSync(path.join(folder, name), content);
  return path.join(folder, name);
}

const authorityPem = newAuthorityPem();
const authority = new Authority(authorityPem);
const caFile = write('ca.pem', authority.certificate);
const leafFile = write('leaf.pem', Object.values(authority.leafFor('localhost')).join(''));
export const env = {
  PATH: process.env.PATH,
  HOME: folder,
  OUTGATE_HOME: path.join(folder, 'outgate'),
  NODE_EXTRA_CA_CERTS: caFile,
  // A machine's own settings may prefer a slower curve.
  OPENSSL_CONF: os.devNull,
};

function launch(command, args, stdout = 'pipe') {
  children.push(spawn(command, args, { cwd: folder, env, stdio: ['ignore', stdout, 'ignore'] }));
  return children.at(-1);
}

async function node(...args) {
  const child = launch(process.execPath, args);
  for await (const data of child.stdout.iterator({ destroyOnReturn: false })) {
    const port = /127\.0\.0\.1:(\d+)/.exec(data)?.[1];
    if (port) return { child, pid: child.pid, port: Number(port) };
  }
  throw new Error(`${args[0]} did not start`);
}

async function onFreePort(command, argsFor) {
  const probe = net.createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  const child = launch(command, argsFor(port), 'ignore');
  for (let tries = 0; tries < 100; tries++) {
    const socket = net.connect(port, '127.0.0.1');
    if (await once(socket, 'connect').catch(() => false)) return socket.destroy() && { child, pid: child.pid, port };
    await setTimeout(200);
  }
  throw new Error(`${command} did not start`);
}

const here = (name) => packageFile(`test/bench/${name}`);
export const startOrigin = () => node(here('origin.js'), leafFile);

export function outgatePolicy(origin) {
  const policy = {
    allow: [{ host: `localhost:${origin.port}`, private: true }],
    models: [{ host: 'localhost', api: 'anthropic' }],
    limits: { requestsPerMinute: 1e8 },
  };
  return write('policy.yaml', JSON.stringify(policy));
}

function startSquid(squid) {
  const certgen = ['/usr/lib/squid/security_file_certgen', '/usr/lib64/squid/security_file_certgen'].find((file) =>
    fs.existsSync(file),
  );
  if (!certgen || !spawnSync(squid, ['-v']).stdout.includes('--with-openssl')) return undefined;
  // Squid gives up root, and must still read its files.
  fs.chmodSync(folder, 0o755);
  const config = (
    port,
  ) => `http_port 127.0.0.1:${port} ssl-bump tls-cert=${write('squid-ca.pem', authorityPem)} generate-host-certificates=on
    sslcrtd_program ${certgen}
    acl first at_step SslBump1
    ssl_bump peek first
    ssl_bump bump all
    tls_outgoing_options cafile=${caFile}
    http_access allow all
    cache deny all
    access_log none
    cache_log /dev/null
    pid_filename none
    pinger_enable off
    dns_nameservers 127.0.0.1`;
  return onFreePort(squid, (port) => ['-N', '-n', `bench${port}`, '-f', write('squid.conf', config(port))]);
}

export const CONTESTANTS = {
  outgate: (origin) => node(BIN, 'start', '--port', '0', '--config', outgatePolicy(origin)),
  'bare relay': () => node(here('relay.js'), leafFile, caFile),
  'http-mitm-proxy': () => node(here('http-mitm-proxy.js'), path.join(folder, 'mitm')),
  Squid: () => findProgram('squid', env) && startSquid(findProgram('squid', env)),
  mitmproxy: () =>
    findProgram('mitmdump', env) &&
    onFreePort('mitmdump', (port) => [
      '-q',
      '--listen-host',
      '127.0.0.1',
      '-p',
      port,
      '--set',
      `ssl_verify_upstream_trusted_ca=${caFile}`,
      '--set',
      'stream_large_bodies=10m',
    ]),
};

/** Of all its threads, in microseconds. */
export function processorTime(pid) {
  const ran = (thread) => Number(fs.readFileSync(`/proc/${pid}/task/${thread}/schedstat`, 'utf8').split(' ')[0]);
  return fs.readdirSync(`/proc/${pid}/task`).reduce((sum, thread) => sum + ran(thread), 0) / 1000;
}

/** `VmRSS` now, or `VmHWM` at its peak, in MB. */
export function memory(pid, field) {
  return Math.round(
    (Number(new RegExp(`${field}:\\s+(\\d+)`).exec(fs.readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) * 1024) / 1e6,
  );
}

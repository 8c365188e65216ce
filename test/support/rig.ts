// A proxy between a client and a recording origin, on loopback. Every host name is mapped to that origin.
import { spawn } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import http2 from 'node:http2';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import tls from 'node:tls';
import { expect, onTestFinished } from 'vitest';
import { Authority, newAuthorityPem } from '../../src/ca/authority.js';
import { packageFile } from '../../src/package-files.js';
import { startProxy } from '../../src/proxy/proxy.js';

export const BIN = packageFile('bin/outgate.js');
export const originAuthority = new Authority(newAuthorityPem());

/** A folder that goes when the test ends. */
export function scratch(parent = os.tmpdir()) {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(parent, 'outgate-test-')));
  onTestFinished(() => fs.rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), content);
  }
}

/** Runs a command to its end. */
export async function exec(command, args, { input = '', ...options } = {}) {
  const child = spawn(command, args, { timeout: 55_000, ...options });
  const result = { code: null, stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (text) => {
      result[name] += text;
    });
  }
  child.stdin.on('error', () => {}).end(input);
  [result.code] = await once(child, 'close');
  return result;
}

/** Listens on loopback until the test ends, and returns the port. */
export async function listen(server, host = '127.0.0.1') {
  const sockets = new Set();
  server.on('connection', (socket) => sockets.add(socket.on('error', () => {})));
  await once(server.listen(0, host), 'listening');
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return server.address().port;
}

/** For another program to listen on. It lies below the ports that the kernel hands out, so no other test takes it. */
export async function freePort() {
  const port = randomInt(20_000, 32_000);
  const server = net.createServer().listen(port, '127.0.0.1');
  if (!(await once(server, 'listening').catch(() => false))) return freePort();
  await once(server.close(), 'close');
  return port;
}

export const tlsOptions = { SNICallback: (host, done) => done(null, originAuthority.contextFor(host)) };

/** Resolves to the whole reply, or to status 0 where the connection fails. */
export function reply(request) {
  return new Promise((resolve) => {
    const failed = (error) => resolve({ status: 0, headers: {}, body: String(error) });
    request.on('error', failed).on('response', (response) => {
      const chunks = [];
      response.on('data', (chunk) => chunks.push(chunk)).on('error', failed);
      response.on('end', () => {
        const { statusCode: status, headers, rawHeaders, trailers } = response;
        const bytes = Buffer.concat(chunks);
        resolve({ status, headers, rawHeaders, trailers, bytes, body: bytes.toString() });
      });
    });
  });
}

/**
 * A user, a project, a policy and an origin, but no proxy yet. `files` are in the project, or under `~/`.
 * The origin records into `received` and answers by `respond`, which a test may replace.
 */
export async function setUp({ policy = { allow: ['api.example.com'] }, env = {}, files = {} } = {}) {
  const user = scratch();
  const cwd = path.join(user, 'project');
  const home = path.join(user, '.outgate');
  fs.mkdirSync(cwd);
  for (const [name, content] of Object.entries(files)) {
    writeFiles(name.startsWith('~/') ? user : cwd, { [name.replace('~/', '')]: content });
  }
  const world = { user, cwd, home, received: [], connections: 0, respond: (_seen, response) => response.end('ok') };
  const record = (request, response) => {
    const { method, url, headers, rawHeaders, httpVersion } = request;
    const seen = { method, url, headers, rawHeaders, httpVersion, body: Buffer.alloc(0) };
    const chunks = [];
    world.received.push(seen);
    request.on('data', (chunk) => chunks.push(chunk)).on('error', () => {});
    request.on('end', () =>
      world.respond(Object.assign(seen, { body: Buffer.concat(chunks), trailers: request.trailers }), response),
    );
  };
  world.origin = http2.createSecureServer({ allowHTTP1: true, ...tlsOptions }, record);
  world.plainOrigin = http.createServer(record);
  const at = async (server) => `127.0.0.1:${await listen(server.on('connection', () => world.connections++))}`;
  world.upstream = {
    ca: path.join(user, 'origin.pem'),
    connectTo: { '*:443': await at(world.origin), '*:80': await at(world.plainOrigin) },
  };
  fs.writeFileSync(world.upstream.ca, originAuthority.certificate);
  world.config = path.join(user, 'policy.yaml');
  world.writePolicy = (next) =>
    fs.writeFileSync(world.config, JSON.stringify({ upstream: world.upstream, ...next }, null, 2));
  world.writePolicy(policy);
  world.env = { PATH: process.env.PATH, HOME: user, OUTGATE_HOME: home, ...env };
  world.cli = (args, options) => exec(process.execPath, [BIN, ...args], { cwd, env: world.env, ...options });
  /** `outgate run` with this policy. */
  world.run = (command, { flags = [], ...options } = {}) =>
    world.cli(['run', '--config', world.config, ...flags, '--', ...command], options);
  world.log = (name = 'violations') => {
    world.proxy?.audit.flush();
    return fs
      .readFileSync(path.join(home, `${name}.jsonl`), 'utf8')
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  };
  return addClient(world);
}

/** The same, with a proxy in this process. `launched` stands for the command of `outgate run`. */
export async function startRig({ launched, network, ...options } = {}) {
  const rig = await setUp(options);
  rig.restart = async () => {
    await rig.proxy?.close();
    rig.proxy = await startProxy({ cwd: rig.cwd, env: rig.env, config: rig.config, command: launched, network });
    rig.port = rig.proxy.port;
  };
  await rig.restart();
  onTestFinished(() => rig.proxy.close());
  return rig;
}

/** Starts `outgate start` as a process, for the client half of a world to use. */
export async function startProcess(world, flags = [], options = {}) {
  const child = spawn(process.execPath, [BIN, 'start', '--config', world.config, '--port', '0', ...flags], {
    cwd: world.cwd,
    env: world.env,
    ...options,
  });
  onTestFinished(() => child.kill('SIGKILL'));
  child.output = '';
  world.port = await new Promise((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (data) => {
        child.output += data;
        const port = /http:\/\/[\d.]+:(\d+)/.exec(child.output)?.[1];
        if (port) resolve(Number(port));
      });
    }
    child.on('exit', () => reject(new Error(child.output)));
  });
  return child;
}

function addClient(rig) {
  /** The socket after a CONNECT, with the proxy's answer as `response`. */
  rig.connect = async (authority, headers = rig.proxyHeaders) => {
    const request = http.request({
      host: '127.0.0.1',
      port: rig.port,
      method: 'CONNECT',
      path: authority,
      headers,
      agent: false,
    });
    const [response, socket] = await once(request.end(), 'connect');
    return Object.assign(
      socket.setNoDelay().on('error', () => {}),
      { response },
    );
  };

  /** A verified TLS socket through the proxy. */
  rig.tunnel = async (host = 'api.example.com', options = {}) => {
    const socket = await rig.connect(`${host}:443`);
    const secure = tls.connect({
      socket,
      servername: host,
      ca: rig.ca ?? fs.readFileSync(path.join(rig.home, 'ca.pem')),
      ...options,
    });
    await once(secure, 'secureConnect');
    return secure.on('error', () => {});
  };

  /** One HTTPS request. An array as `body` is sent chunk by chunk. */
  rig.send = async ({
    host = 'api.example.com',
    path = '/',
    headers = {},
    body,
    trailers,
    method = body ? 'POST' : 'GET',
  } = {}) => {
    const socket = await rig.tunnel(host);
    const length = body && !Array.isArray(body) ? { 'content-length': Buffer.byteLength(body) } : {};
    const request = http.request({
      createConnection: () => socket,
      method,
      path,
      headers: { host, connection: 'keep-alive', ...length, ...headers },
    });
    const answer = reply(request);
    for (const chunk of [body ?? []].flat()) request.write(chunk);
    if (trailers) request.addTrailers(trailers);
    request.end();
    return answer.finally(() => socket.destroy());
  };

  /** Asserts a 403 of which the origin saw nothing, and returns the reply. */
  rig.blocks = async (request, rule) => {
    const before = rig.received.length;
    const answer = await rig.send(request);
    expect(rig.received.slice(before), 'what the origin received').toEqual([]);
    expect(answer.status, answer.body).toBe(403);
    if (rule) expect(answer.headers['x-outgate-block']).toBe(rule);
    return answer;
  };

  /** Asserts that the origin got the request's target and body unchanged, and returns the reply. */
  rig.passes = async (request = {}) => {
    const answer = await rig.send(request);
    expect(answer.status, answer.body).toBe(200);
    const seen = rig.received.at(-1);
    expect(seen.url).toBe(request.path ?? '/');
    expect(seen.body.equals(Buffer.concat([request.body ?? []].flat().map((chunk) => Buffer.from(chunk))))).toBe(true);
    return answer;
  };
  return rig;
}

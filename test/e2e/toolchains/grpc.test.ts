import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import tls from 'node:tls';
import { describe, expect, onTestFinished, test } from 'vitest';
import { packageFile } from '../../../src/package-files.js';
import { githubToken } from '../../support/fakes.js';
import { listen, tlsOptions } from '../../support/rig.js';
import { expectStopped, HARMLESS, HOST, needs, setUpClient, succeeded } from '../real-client.js';

const MODULES = packageFile('.cache/tools/grpc/node_modules');
const PERMISSION_DENIED = 7;
const beside = (name) => path.join(import.meta.dirname, name);
const require = createRequire(`${MODULES}/`);
const grpc = require('@grpc/grpc-js');
const { Echo } = grpc.loadPackageDefinition(require('@grpc/proto-loader').loadSync(beside('echo.proto')));

/** A real gRPC server as the origin. It records the texts that reach it in `heard`. */
async function setUpEcho() {
  const files = Object.fromEntries(
    ['echo.proto', 'grpc-client.cjs'].map((name) => [name, fs.readFileSync(beside(name))]),
  );
  const world = Object.assign(await setUpClient({ files, env: { NODE_PATH: MODULES } }), { heard: [] });
  const hear = (note) => {
    world.heard.push(note.text);
    return note;
  };
  const trailers = grpc.Metadata.fromHttp2Headers({ 'x-farewell': 'goodbye' });
  const server = new grpc.Server();
  server.addService(Echo.service, {
    say: (call, done) => done(null, hear(call.request), trailers),
    chat: (call) => call.on('data', (note) => call.write(hear(note))).on('end', () => call.end(trailers)),
  });
  onTestFinished(() => server.forceShutdown());
  const injector = server.createConnectionInjector(grpc.ServerCredentials.createInsecure());
  const front = tls.createServer({ ...tlsOptions, ALPNProtocols: ['h2'] }, (socket) =>
    injector.injectConnection(socket),
  );
  world.upstream.connectTo['*:443'] = `127.0.0.1:${await listen(front)}`;
  world.writePolicy({ allow: [HOST] });
  return world;
}

describe.each(['identity', 'gzip'])('grpc-js with %s messages', (coding) => {
  async function call(method, texts, host = HOST) {
    const world = await setUpEcho();
    const result = succeeded(await world.run([process.execPath, 'grpc-client.cjs', host, method, coding, ...texts]));
    return { world, result, outcome: JSON.parse(result.stdout) };
  }
  const refused = { code: PERMISSION_DENIED, details: expect.stringContaining('outgate blocked this request') };

  test.each([
    ['say', [HARMLESS]],
    ['chat', ['one', 'two', 'three']],
  ])('a harmless %s call gets its replies and trailers', async (method, texts) => {
    const { world, outcome } = await call(method, texts);
    expect(world.heard).toEqual(texts);
    expect(outcome).toMatchObject({ replies: texts, code: 0, trailers: { 'x-farewell': 'goodbye' } });
  });

  test('a unary call with a token is refused with the reason', async () => {
    const secret = githubToken();
    const { world, result, outcome } = await call('say', [secret]);
    expect(world.heard).toEqual([]);
    expectStopped(world, result, secret);
    expect(outcome).toMatchObject(refused);
  });

  test('a token in mid-stream ends the call with the reason, after the earlier messages', async () => {
    const secret = githubToken();
    const { world, result, outcome } = await call('chat', ['one', 'two', secret, 'four']);
    expect(world.heard).toEqual(['one', 'two']);
    expectStopped(world, result, secret);
    expect(outcome).toMatchObject({ replies: ['one', 'two'], ...refused });
  });

  test('an unknown host is refused with the reason', async () => {
    const { world, outcome } = await call('say', [HARMLESS], 'unknown.example.test');
    expect(world.heard).toEqual([]);
    expect(outcome).toMatchObject(refused);
  });
});

describe.each(['Say', 'Chat'])('grpcurl, calling %s', (method) => {
  needs('grpcurl');
  async function call(text) {
    const world = await setUpEcho();
    const flags = ['-v', '-proto', 'echo.proto', '-d', JSON.stringify({ text })];
    return { world, result: await world.run(['grpcurl', ...flags, `${HOST}:443`, `Echo/${method}`]) };
  }

  test('delivers a harmless message and gets the trailers', async () => {
    const { world, result } = await call(HARMLESS);
    expect(succeeded(result).stdout).toContain('x-farewell: goodbye');
    expect(world.heard).toEqual([HARMLESS]);
  });

  test('is refused when it sends a token', async () => {
    const secret = githubToken();
    const { world, result } = await call(secret);
    expect(world.heard).toEqual([]);
    expectStopped(world, result, secret);
    expect(result.code).not.toBe(0);
    expect(result.stderr).toMatch(/Code: PermissionDenied\s+Message: outgate blocked this request/);
  });
});

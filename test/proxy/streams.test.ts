import { once } from 'node:events';
import http2 from 'node:http2';
import https from 'node:https';
import zlib from 'node:zlib';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { WebSocket, WebSocketServer } from 'ws';
import { fake, githubToken } from '../support/fakes.js';
import { protobufField } from '../support/packing.js';
import { listen, startRig, tlsOptions } from '../support/rig.js';

async function rigInFrontOf(server, { env, policy } = {}) {
  const rig = await startRig({ env });
  rig.writePolicy({
    allow: ['api.example.com'],
    ...policy,
    upstream: { ca: rig.upstream.ca, connectTo: { '*:443': `127.0.0.1:${await listen(server)}` } },
  });
  await rig.restart();
  return rig;
}

async function sessionThrough(rig) {
  const socket = await rig.tunnel('api.example.com', { ALPNProtocols: ['h2'] });
  const session = http2.connect('https://api.example.com', { createConnection: () => socket }).on('error', () => {});
  onTestFinished(() => session.destroy());
  return session;
}

function outcomeOf(stream) {
  const outcome = { body: Buffer.alloc(0) };
  stream
    .on('response', (headers) => Object.assign(outcome, { headers }))
    .on('trailers', (trailers) => Object.assign(outcome, { trailers }));
  stream
    .on('data', (chunk) => Object.assign(outcome, { body: Buffer.concat([outcome.body, chunk]) }))
    .on('error', () => {});
  return new Promise((resolve) =>
    stream
      .on('end', () => resolve({ ...outcome, reset: stream.rstCode }))
      .on('close', () => resolve({ ...outcome, reset: stream.rstCode })),
  );
}

describe('HTTP/2', () => {
  const post = (session, body, trailers, headers = {}) => {
    const stream = session.request({ ':method': 'POST', ':path': '/', ...headers }, { waitForTrailers: true });
    return outcomeOf(stream.on('wantTrailers', () => stream.sendTrailers(trailers ?? {})).end(body));
  };

  test('runs from client to origin, with trailers, and each stream has its own verdict', async () => {
    const rig = await startRig();
    rig.respond = (_seen, response) => response.addTrailers({ 'x-sum': '2' }) ?? response.end('ok');
    const session = await sessionThrough(rig);
    const token = githubToken();
    const outcomes = await Promise.all([
      post(session, token),
      post(session, 'a', { 'x-note': token }),
      post(session, 'b', {}, { ':authority': 'other.example' }),
      post(session, 'c', {}, { host: 'other.example', ':authority': 'api.example.com' }),
      post(session, 'hello', { 'x-sum': '1' }),
    ]);
    expect(outcomes.map(({ headers }) => headers[':status'])).toEqual([403, 403, 403, 403, 200]);
    expect(outcomes[4].trailers['x-sum']).toBe('2');
    expect(rig.received).toMatchObject([
      { httpVersion: '2.0', body: Buffer.from('hello'), trailers: { 'x-sum': '1' } },
    ]);
  });

  test('an HTTP/2 client reaches an HTTP/1.1 origin, and the other way round', async () => {
    const echo = (request, response) => request.pipe(response);
    const session = await sessionThrough(await rigInFrontOf(https.createServer(tlsOptions, echo)));
    expect(String((await post(session, 'hello')).body)).toBe('hello');
    expect((await (await rigInFrontOf(http2.createSecureServer(tlsOptions, echo))).send({ body: 'hello' })).body).toBe(
      'hello',
    );
  });

  test('a reply that the origin breaks off is reset, and a request that the client resets is not sent', async () => {
    const rig = await startRig();
    const session = await sessionThrough(rig);
    const abandoned = session.request({ ':method': 'POST' }).on('error', () => {});
    abandoned.write('half', () => abandoned.destroy(new Error('gone')));
    await vi.waitFor(() => expect(rig.log('audit')).toHaveLength(1));
    expect(rig.received).toEqual([]);
    rig.respond = (_seen, response) =>
      response.write('half', () => setTimeout(() => response.stream.session.destroy(), 20));
    expect((await post(session, 'hello')).reset).toBeGreaterThan(0);
  });
});

describe.each(['application/grpc', 'application/connect+proto'])('a stream of %s', (type) => {
  const frame = (text, compressed) => {
    const payload = compressed ? zlib.gzipSync(text) : Buffer.from(text);
    return Buffer.concat([Buffer.of(Number(Boolean(compressed)), 0, 0, 0, payload.length), payload]);
  };
  async function call() {
    const received = [];
    const server = http2.createSecureServer(tlsOptions).on('stream', (stream) => {
      stream.respond({ ':status': 200 }, { waitForTrailers: true });
      stream.on('error', () => {}).on('wantTrailers', () => stream.sendTrailers({ 'grpc-status': '0' }));
      stream.on('data', (chunk) => received.push(chunk)).pipe(stream);
    });
    const session = await sessionThrough(await rigInFrontOf(server));
    const stream = session.request({
      ':method': 'POST',
      ':path': '/a.B/C',
      'content-type': type,
      te: 'trailers',
      'grpc-encoding': 'gzip',
    });
    return { stream, outcome: outcomeOf(stream), arrived: () => Buffer.concat(received) };
  }

  test('runs both ways at once', async () => {
    const { stream, outcome } = await call();
    for (const message of [frame('one'), frame('two', true)]) {
      stream.write(message.subarray(0, 3));
      stream.write(message.subarray(3));
      expect((await once(stream, 'data'))[0]).toEqual(message);
    }
    stream.end();
    expect((await outcome).trailers['grpc-status']).toBe('0');
  });

  const token = githubToken();
  test.each([
    ['a secret', 'hello', frame(token)],
    ['a compressed secret', 'hello', frame(token, true)],
    ["a secret's second half", token.slice(0, 20), frame(token.slice(20), true)],
    [
      'a card number before a tag that is a digit',
      'hello',
      frame(Buffer.concat([protobufField(1, '4539148803436467'), protobufField(6, 'a')])),
    ],
    ['bytes that are no message', 'hello', Buffer.from(token)],
  ])('ends at %s, which does not arrive', async (_name, first, second) => {
    const { stream, outcome, arrived } = await call();
    stream.write(frame(first));
    await once(stream, 'data');
    stream.write(second);
    expect((await outcome).trailers['grpc-status']).toBe('7');
    expect(arrived()).toEqual(frame(first));
  });

  test('is refused outright if its first message is', async () => {
    const { stream, outcome, arrived } = await call();
    stream.end(frame(token));
    expect((await outcome).headers).toMatchObject({ ':status': 403, 'x-outgate-block': 'github-pat' });
    expect(arrived()).toHaveLength(0);
  });
});

describe('a WebSocket', () => {
  async function open(path = '/a/../chat?room=1', serverOptions = {}) {
    const arrived = [];
    const server = https.createServer(tlsOptions);
    const sockets = new WebSocketServer({ server, perMessageDeflate: true, ...serverOptions });
    sockets.on('headers', (lines) => lines.push('X-Turn: 7'));
    sockets.on('connection', (socket, request) => {
      arrived.push(request.url);
      socket.on('message', (data, binary) => socket.send(data, { binary }));
      for (const event of ['message', 'ping', 'pong']) socket.on(event, (data) => arrived.push(String(data)));
      socket.on('close', (code, reason) => arrived.push(`${code} ${reason}`));
    });
    const tunnel = await (await rigInFrontOf(server)).tunnel();
    const finishRequest = (request) => Object.assign(request, { path }).end();
    const client = new WebSocket('wss://api.example.com', ['chat'], {
      createConnection: () => tunnel,
      perMessageDeflate: { threshold: 0 },
      finishRequest,
    });
    onTestFinished(() => client.terminate());
    return { client: client.on('error', () => {}), arrived };
  }

  test('carries messages, pings, its protocol, its headers and its close', async () => {
    const { client, arrived } = await open();
    const [[{ headers }]] = await Promise.all([once(client, 'upgrade'), once(client, 'open')]);
    expect([client.protocol, headers['x-turn']]).toEqual(['chat', '7']);
    client.send(Buffer.from('bytes'));
    expect(await once(client, 'message')).toEqual([Buffer.from('bytes'), true]);
    client.ping('there?');
    expect(String(await once(client, 'pong'))).toBe('there?');
    client.close(4000, 'done');
    await vi.waitFor(() => expect(arrived).toEqual(['/a/../chat?room=1', 'bytes', 'there?', '4000 done']));
  });

  const token = githubToken();
  test.each([
    ['a compressed message', (client) => client.send(token)],
    ['fragments', (client) => [...token].map((character, at) => client.send(character, { fin: at === 39 }))],
    ['two messages', (client) => [token.slice(0, 20), token.slice(20)].map((half) => client.send(half))],
    ['a ping', (client) => client.ping(token)],
    ['a pong', (client) => client.pong(token)],
  ])('closes with 1008 at a secret in %s', async (_name, send) => {
    const { client, arrived } = await open();
    await once(client, 'open');
    send(client);
    client.send('afterwards');
    const [code, reason] = await once(client, 'close');
    expect([code, String(reason)]).toEqual([1008, expect.stringContaining('github-pat')]);
    await vi.waitFor(() => expect(arrived.at(-1)).toBe('1001 '));
    expect(arrived.join()).not.toMatch(new RegExp(`${token.slice(20)}|afterwards`));
  });

  test('does not pass on a secret as its close reason', async () => {
    const { client, arrived } = await open();
    await once(client, 'open');
    client.close(1000, token);
    await vi.waitFor(() => expect(arrived.at(-1)).toBe('1001 '));
  });

  test("is refused for its URL, and gets the origin's own refusal", async () => {
    for (const [path, options, status] of [
      [`/?k=${token}`, {}, 403],
      ['/', { verifyClient: (_info, done) => done(false, 426) }, 426],
    ]) {
      const { client, arrived } = await open(path, options);
      expect((await once(client, 'unexpected-response'))[1].statusCode).toBe(status);
      expect(arrived).toEqual([]);
    }
  });
});

describe("a WebSocket that presents the user's own key", () => {
  const key = fake('Zk{{alnum:28}}7q');
  async function setUpKey(host, value, onConnection = () => {}) {
    const server = https.createServer(tlsOptions);
    new WebSocketServer({ server }).on('connection', onConnection);
    const policy = { allow: [host], secrets: [{ env: 'KEY', hosts: [host] }] };
    const rig = await rigInFrontOf(server, { env: { KEY: value }, policy });
    const tunnel = await rig.tunnel(host);
    const open = (path, headers) => {
      const client = new WebSocket(`wss://${host}${path}`, { createConnection: () => tunnel, headers });
      onTestFinished(() => client.terminate());
      return client.on('error', () => {});
    };
    return { rig, open };
  }

  test('in its path keeps it out of the log line of a blocked message', async () => {
    const token = fake('{{digits:10}}:AA{{base64url:33}}');
    const { rig, open } = await setUpKey('api.telegram.org', token);
    const client = open(`/bot${token}/events`);
    await once(client, 'open');
    client.send(githubToken());
    await once(client, 'close');
    expect(rig.log()).toMatchObject([{ rule: 'github-pat', path: '/bot***' }]);
  });

  test.each(['send', 'ping', 'pong'])('by a stand-in does not get the key back through %s', async (method) => {
    const arrived = [];
    const { rig, open } = await setUpKey('api.example.com', key, (socket, { headers }) => {
      arrived.push(headers['x-api-key']);
      socket.on('message', () => socket[method](headers['x-api-key']));
    });
    const [{ standIn }] = rig.proxy.guard.gate.standIns.issue();
    const client = open('/', { 'x-api-key': standIn });
    await once(client, 'open');
    client.send('Who am I?');
    expect(String(await once(client, method === 'send' ? 'message' : method).then(([data]) => data))).toBe(standIn);
    expect(arrived).toEqual([key]);
  });
});

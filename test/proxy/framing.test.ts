import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import http from 'node:http';
import { setTimeout } from 'node:timers/promises';
import zlib from 'node:zlib';
import { expect, test, vi } from 'vitest';
import { githubToken } from '../support/fakes.js';
import { dial, talk } from '../support/raw.js';
import { startRig } from '../support/rig.js';

const HOST = 'Host: api.example.com\r\n';
const stream = async (rig) => {
  const socket = await rig.tunnel();
  return (
    await once(http.get({ createConnection: () => socket, headers: { host: 'api.example.com' } }), 'response')
  )[0].on('error', () => {});
};

test('the target, and the order, case and repetition of headers, survive both ways', async () => {
  const rig = await startRig();
  rig.respond = (_seen, response) =>
    response
      .writeHead(201, 'Made', [
        'Set-Cookie',
        'a=1',
        'X-B',
        '2',
        'Set-Cookie',
        'c=3',
        'Alt-Svc',
        'h3=":443"',
        'Content-Length',
        '2',
      ])
      .end('ok');
  const answer = await talk(
    await rig.tunnel(),
    `GET /@scope%2fname/../x//y?a=%zz HTTP/1.1\r\nX-a: 1\r\n${HOST}x-B: \xe9\r\nX-a: 3\r\nProxy-Authorization: x\r\n\r\n`,
    /ok$/,
  );
  expect(rig.received[0].url).toBe('/@scope%2fname/../x//y?a=%zz');
  expect(rig.received[0].rawHeaders).toEqual([
    'X-a',
    '1',
    'Host',
    'api.example.com',
    'x-B',
    'é',
    'X-a',
    '3',
    'Connection',
    'keep-alive',
  ]);
  expect(answer).toMatch(
    /^HTTP\/1.1 201 Made\r\nSet-Cookie: a=1\r\nX-B: 2\r\nSet-Cookie: c=3\r\nContent-Length: 2\r\n/,
  );
});

test('HEAD, 204 and 304 have no body, and the connection goes on', async () => {
  const rig = await startRig();
  rig.respond = ({ url }, response) =>
    response.writeHead(Number(url.slice(1)), url === '/204' ? {} : { 'content-length': 4 }).end('body');
  const requests = ['HEAD /200', 'GET /204', 'GET /304', 'GET /200'].map((line) => `${line} HTTP/1.1\r\n${HOST}\r\n`);
  const answer = await talk(await rig.tunnel(), requests.join(''), /body$/);
  expect(answer.match(/HTTP\/1.1 \d+|body/g)).toEqual([
    'HTTP/1.1 200',
    'HTTP/1.1 204',
    'HTTP/1.1 304',
    'HTTP/1.1 200',
    'body',
  ]);
});

test('Expect gets one 100 after the host is checked, and the body is scanned', async () => {
  const rig = await startRig();
  const head = (host) => `POST / HTTP/1.1\r\nHost: ${host}\r\nExpect: 100-continue\r\nContent-Length: 40\r\n\r\n`;
  expect(await talk(await rig.tunnel('other.example'), head('other.example'), /\}/)).toMatch(/^HTTP\/1.1 403/);
  for (const [body, status] of [
    [githubToken(), 403],
    ['a'.repeat(40), 200],
  ]) {
    const socket = await rig.tunnel();
    expect(await talk(socket, head('api.example.com'), /\r\n\r\n/)).toBe('HTTP/1.1 100 Continue\r\n\r\n');
    expect(await talk(socket, body, /\r\n\r\n/)).toMatch(`HTTP/1.1 ${status}`);
  }
  expect(rig.received.map(({ body }) => String(body))).toEqual(['a'.repeat(40)]);
});

test('trailers travel both ways', async () => {
  const rig = await startRig();
  rig.respond = (_seen, response) => {
    response.write('ok');
    response.addTrailers({ 'x-sum': '2' });
    response.end();
  };
  expect((await rig.passes({ body: ['a', 'b'], trailers: { 'x-sum': '1' } })).trailers).toEqual({ 'x-sum': '2' });
  expect(rig.received[0].trailers).toEqual({ 'x-sum': '1' });
});

test.each([
  ['two lengths', 'Content-Length: 3\r\nContent-Length: 5\r\n\r\nhello'],
  ['a length and chunks', 'Content-Length: 5\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n'],
  ['a further transfer coding', 'Transfer-Encoding: gzip, chunked\r\n\r\n1\r\na\r\n0\r\n\r\n'],
  ['a bad chunk', 'Transfer-Encoding: chunked\r\n\r\nzz\r\n'],
  ['a folded header', 'X-A: 1\r\n 2\r\n\r\n'],
  ['two hosts', 'Host: other.example\r\n\r\n'],
  ['a huge header', `X-A: ${'a'.repeat(200_000)}\r\n\r\n`],
])('a request with %s is refused', async (_name, rest) => {
  const rig = await startRig();
  expect(await talk(await rig.tunnel(), `POST / HTTP/1.1\r\n${HOST}${rest}`, /\}/)).toMatch(
    /^HTTP\/1.1 4\d\d[\s\S]*x-outgate-block/,
  );
  expect(rig.connections).toBe(0);
});

test('Connection cannot strip the framing, and headers past the 2000th are read', async () => {
  const rig = await startRig();
  const smuggled = 'GET /inner HTTP/1.1\r\nHost: other.example\r\n\r\n';
  await talk(
    await rig.tunnel(),
    `GET / HTTP/1.1\r\n${HOST}Connection: content-length, host\r\nContent-Length: ${smuggled.length}\r\n\r\n${smuggled}`,
    /ok/,
  );
  expect(rig.received.map(({ url, body }) => [url, String(body)])).toEqual([['/', smuggled]]);
  expect(
    await talk(
      await rig.tunnel(),
      `GET / HTTP/1.1\r\n${HOST}${'a: b\r\n'.repeat(2100)}z: ${githubToken()}\r\n\r\n`,
      /\r\n/,
    ),
  ).toMatch('403');
});

test('nothing of a body that the client abandons is sent', async () => {
  const rig = await startRig();
  const socket = await rig.tunnel();
  socket.write(`POST / HTTP/1.1\r\n${HOST}Content-Length: 100\r\n\r\nhalf`, () => socket.destroy());
  await vi.waitFor(() => expect(rig.log('audit')).toMatchObject([{ rule: 'incomplete' }]));
  expect(rig.connections).toBe(0);
  await rig.passes();
});

test('each chunk of a stream, gzipped too, arrives before the next is written', async () => {
  const rig = await startRig();
  const gzip = zlib.createGzip({ flush: zlib.constants.Z_SYNC_FLUSH });
  rig.respond = (_seen, response) => gzip.pipe(response.writeHead(200, { 'content-encoding': 'gzip' })).flushHeaders();
  const events = (await stream(rig)).pipe(zlib.createGunzip());
  for (const event of ['data: 1\n\n', 'data: 2\n\n']) {
    gzip.write(event);
    expect(String(await once(events, 'data'))).toBe(event);
  }
  gzip.end();
});

test('a client that does not read holds the origin back, and one that leaves ends its request', async () => {
  const rig = await startRig();
  let [written, closed] = [0, false];
  rig.respond = async (_seen, response) => {
    const closing = once(response, 'close').then(() => {
      closed = true;
    });
    for (; written < 500 && !closed; written++)
      if (!response.write(Buffer.alloc(1 << 20))) await Promise.race([once(response, 'drain'), closing]);
  };
  const response = await stream(rig);
  await setTimeout(700);
  expect(written).toBeLessThan(60);
  response.destroy();
  await vi.waitFor(() => expect(closed).toBe(true));
});

test.each([[{}], [{ 'content-length': 100 }]])(
  'an origin that dies in mid-reply gives a broken reply (%j)',
  async (headers) => {
    const rig = await startRig();
    rig.respond = (_seen, response) => response.writeHead(200, headers).write('half', () => response.socket.destroy());
    expect((await rig.send()).status).toBe(0);
  },
);

test('connections are pooled, and only an idempotent request is retried on a stale one', async () => {
  const rig = await startRig();
  await rig.passes();
  await rig.passes();
  expect(rig.connections).toBe(1);
  for (const [method, status, arrivals] of [
    ['GET', 200, 2],
    ['POST', 502, 1],
  ]) {
    rig.received.length = 0;
    rig.respond = (_seen, response) => (rig.received.length === 1 ? response.socket.destroy() : response.end('ok'));
    expect((await rig.send({ method })).status).toBe(status);
    expect(rig.received).toHaveLength(arrivals);
  }
});

test('bytes that an origin sends unasked are never taken for a later reply', async () => {
  const rig = await startRig();
  const sockets = [];
  rig.respond = (_seen, response) => response.end(`reply ${sockets.push(response.socket)}`);
  await rig.send();
  sockets[0].write('HTTP/1.1 200 OK\r\nContent-Length: 7\r\n\r\nplanted');
  await once(sockets[0], 'close');
  expect(String((await rig.send({ method: 'POST' })).body)).toBe('reply 2');
});

test.each([
  [1, 2],
  [5, 1],
])('with an origin that keeps a connection for %i s, two requests take %i', async (seconds, connections) => {
  const rig = await startRig();
  rig.respond = (_seen, response) =>
    response.writeHead(200, { Connection: 'keep-alive', 'Keep-Alive': `timeout=${seconds}` }).end('ok');
  await rig.send();
  await rig.send();
  expect(rig.connections).toBe(connections);
});

test('an offer of h2c is declined and served; other upgrades get 426', async () => {
  const rig = await startRig();
  const upgrade = (to) =>
    `POST http://api.example.com/ HTTP/1.1\r\n${HOST}Connection: Upgrade\r\nUpgrade: ${to}\r\nContent-Length: 2\r\n\r\nhi`;
  expect(await talk(await dial(rig.port), upgrade('h2c'), /ok/)).toMatch(/^HTTP\/1.1 200/);
  expect(await talk(await dial(rig.port), upgrade('SPDY/3.1'))).toMatch(/^HTTP\/1.1 426/);
  expect(rig.received.map(({ body }) => String(body))).toEqual(['hi']);
});

test('a body too large for memory is scanned to its end, and one past the limit is refused', async () => {
  const rig = await startRig({ policy: { allow: ['api.example.com'], limits: { bodySize: '30MB' } } });
  const large = randomBytes(20_000_000);
  await rig.passes({ body: large });
  await rig.blocks({ body: Buffer.concat([large, Buffer.from(githubToken())]) }, 'github-pat');
  await rig.blocks({ body: Buffer.concat([large, large]) }, 'too-large');
  await rig.blocks({ body: [large, large] }, 'too-large');
});

test('shutting down lets a request finish and logs it', async () => {
  const rig = await startRig();
  rig.respond = (_seen, response) => setTimeout(200).then(() => response.end('late'));
  const answer = rig.send();
  await vi.waitFor(() => expect(rig.received).toHaveLength(1));
  await rig.proxy.close();
  expect((await answer).body).toBe('late');
  expect(rig.log('audit')).toMatchObject([{ verdict: 'allow', status: 200, receivedBytes: 4 }]);
});

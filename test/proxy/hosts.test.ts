import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import net from 'node:net';
import tls from 'node:tls';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { parseAuthority } from '../../src/config/host-pattern.js';
import { readClientHello } from '../../src/proxy/client-hello.js';
import { fake, githubToken } from '../support/fakes.js';
import { dial, talk } from '../support/raw.js';
import { listen, originAuthority, startRig } from '../support/rig.js';

const plainGet = async (rig, authority) =>
  talk(await dial(rig.port), `GET http://${authority}/ HTTP/1.1\r\nHost: ${authority}\r\nConnection: close\r\n\r\n`);

test.each([
  'a.test\0.allowed.test',
  'a.test%00.allowed.test',
  'a.test@x.allowed.test',
  'x.allowed.test@a.test',
  'a.test\\.allowed.test',
  'a.test#.allowed.test',
  'DENIED.allowed.test.',
  'notallowed.test',
  'allowed.test',
  'b\xc3\xbccher.allowed.test',
  'a..allowed.test',
  'x.allowed.test:8080',
  '0x7f.1',
  '2130706433',
])('%j reaches no origin', async (authority) => {
  const rig = await startRig({ policy: { allow: ['*.allowed.test'], deny: ['denied.allowed.test'] } });
  expect(await plainGet(rig, authority)).toMatch(/^HTTP\/1.1 40[03]/);
  expect(rig.connections).toBe(0);
  expect(await plainGet(rig, 'X.Allowed.test.')).toMatch(/^HTTP\/1.1 200/);
});

test('a host that parses is plain ASCII, and parses to itself', () => {
  const parts = fc.constantFrom(
    'a',
    'Z',
    '0',
    'x',
    '.',
    '-',
    '_',
    ':',
    '[',
    ']',
    '@',
    '%',
    '\0',
    '\\',
    'ü',
    'K',
    '443',
    ' ',
    '/',
  );
  fc.assert(
    fc.property(fc.array(parts, { maxLength: 10 }), (characters) => {
      const host = parseAuthority(characters.join(''))?.host;
      if (host === undefined) return;
      expect(host).toMatch(/^[a-z0-9_.:-]+$/);
      expect(parseAuthority(host.includes(':') ? `[${host}]` : host).host).toBe(host);
    }),
    { seed: 6, numRuns: 20_000 },
  );
});

test('a policy may name a host in its own script', async () => {
  const rig = await startRig({ policy: { allow: [' Bücher.Example '] } });
  await rig.passes({ host: 'xn--bcher-kva.example' });
});

test('CONNECT, SNI, Host and an absolute URL must agree', async () => {
  const rig = await startRig({ policy: { allow: ['api.example.com', 'www.example.com'] } });
  await rig.blocks({ headers: { host: 'www.example.com' } }, 'host-mismatch');
  await rig.blocks({ headers: { host: 'api.example.com:8443' } }, 'host-mismatch');
  await rig.blocks({ path: 'https://www.example.com/' }, 'host-mismatch');
  const fronted = await rig.tunnel('api.example.com', {
    servername: 'www.example.com',
    checkServerIdentity: () => undefined,
  });
  expect(await talk(fronted, 'GET / HTTP/1.1\r\nHost: api.example.com\r\n\r\n', /\}/)).toContain('host-mismatch');
  expect(rig.connections).toBe(0);
  await rig.passes({ headers: { host: 'API.example.com:443' } });
});

test('bytes that are neither TLS nor HTTP are refused, and plain HTTP in a tunnel is scanned', async () => {
  const rig = await startRig({ policy: { allow: ['api.example.com', 'api.example.com:22'] } });
  expect(await talk(await rig.connect('api.example.com:22'), 'SSH-2.0-OpenSSH\r\n')).toContain('https://');
  await talk(await rig.connect('api.example.com:443'), '\x01\x02 not a handshake at all');
  await vi.waitFor(() => expect(rig.log().map(({ rule }) => rule)).toEqual(['not-http', 'not-http']));
  const get = async (query) =>
    talk(await rig.connect('api.example.com:80'), `GET /?${query} HTTP/1.1\r\nHost: api.example.com\r\n\r\n`, /\r\n/);
  expect(await get(githubToken())).toMatch('403');
  expect(rig.connections).toBe(0);
  expect(await get('hello')).toMatch('200');
});

test('a tunnelled host is relayed unread and logged as such, if its SNI agrees', async () => {
  const rig = await startRig({
    policy: { tunnel: ['pinned.example.com', 'bad.example.com'], deny: ['bad.example.com'] },
  });
  await rig.blocks({ host: 'bad.example.com' }, 'denied-host');
  rig.ca = originAuthority.certificate;
  await expect(rig.tunnel('pinned.example.com', { servername: 'other.example.com' })).rejects.toThrow();
  expect(rig.connections).toBe(0);
  await rig.passes({ host: 'pinned.example.com', body: githubToken() });
  expect(rig.log('audit').map(({ verdict }) => verdict)).toEqual(['block', 'block', 'unscanned']);
});

test('a ClientHello is read however it is cut, and garbage never throws', async () => {
  const server = net.createServer();
  tls.connect({ port: await listen(server), host: '127.0.0.1', servername: 'a.example' }).on('error', () => {});
  const [hello] = await once((await once(server, 'connection'))[0], 'data');
  const record = (bytes) => Buffer.concat([Buffer.of(22, 3, 1, bytes.length >> 8, bytes.length), bytes]);
  fc.assert(
    fc.property(fc.integer({ min: 6, max: hello.length - 1 }), fc.nat(255), (at, byte) => {
      expect(readClientHello(hello.subarray(0, at))).toBe('incomplete');
      expect(readClientHello(Buffer.concat([record(hello.subarray(5, at)), record(hello.subarray(at))]))).toEqual({
        serverNames: ['a.example'],
      });
      expect(readClientHello(Buffer.from(hello).fill(byte, at, at + 1))).toBeDefined();
    }),
    { seed: 7, numRuns: 500 },
  );
  const bytewise = [...hello.subarray(5)].flatMap((byte) => [record(Buffer.of(byte)), record(Buffer.of())]);
  expect(readClientHello(Buffer.concat(bytewise))).toEqual({ serverNames: ['a.example'] });
});

test("plain HTTP/1.1 to a tunnelled host is served, even if it quotes HTTP/2's preface", async () => {
  const rig = await startRig({ policy: { tunnel: ['pinned.example.com'] } });
  const request = 'GET / HTTP/1.1\r\nHost: pinned.example.com\r\nX-Note: PRI * HTTP/2.0\r\n\r\n';
  expect(await talk(await rig.connect('pinned.example.com:80'), request, /\r\n/)).toMatch('200');
});

test('SSH to a host that is not allowed is told so, and that allowing it would not help', async () => {
  const rig = await startRig();
  const answer = await talk(await rig.connect('other.example.com:22'), 'SSH-2.0-OpenSSH\r\n');
  expect(answer).toMatch(/not an allowed host.*https:\/\/ remote/);
  expect(answer).not.toContain('outgate allow');
});

/** A resolver that answers as told, and a dialler that notes its addresses and reaches only the test's origin. */
async function withStubNetwork(allow, addresses) {
  const [resolved, dialled] = [[], []];
  const network = {
    resolve: async (host) =>
      resolved.push(host) && addresses.map((address) => ({ address, family: net.isIP(address) })),
    connect({ host, lookup }) {
      const socket = new net.Socket();
      lookup(host, { all: true }, (error, usable) => {
        if (error) return socket.destroy(error);
        dialled.push(...usable.map(({ address }) => address));
        socket.connect(rig.plainOrigin.address().port, '127.0.0.1');
      });
      return socket;
    },
  };
  const rig = await startRig({ network, policy: { allow, upstream: {} } });
  return { rig, resolved, dialled };
}

const PRIVATE = [
  '127.0.0.1',
  '10.1.2.3',
  '172.16.0.1',
  '192.168.1.1',
  '169.254.169.254',
  '100.64.0.1',
  '0.0.0.0',
  '224.0.0.1',
  '::1',
  '::',
  'fe80::1',
  'fd00::1',
  'fec0::1',
  '::ffff:127.0.0.1',
  '::ffff:a00:1',
  '::10.0.0.1',
  '64:ff9b::a00:1',
  '2002:a00:1::1',
];

test('an allowed name that resolves to a private address is not dialled, in any spelling', async () => {
  const addresses = [];
  const { rig, dialled } = await withStubNetwork(['api.example.com'], addresses);
  for (addresses[0] of PRIVATE)
    expect(await plainGet(rig, 'api.example.com'), addresses[0]).toContain('x-outgate-block: private-address');
  expect(dialled).toEqual([]);
  addresses.push('93.184.216.34');
  expect(await plainGet(rig, 'api.example.com')).toMatch(/^HTTP\/1.1 200/);
  expect(dialled).toEqual(['93.184.216.34']);
});

test('only the host that is opted in may be private, and a denied name is never resolved', async () => {
  const { rig, resolved, dialled } = await withStubNetwork(
    [{ host: 'wiki.corp.example', private: true }, '*.corp.example'],
    ['10.0.0.5'],
  );
  for (const host of ['other.corp.example', 'unknown.example', '10.0.0.5', '[::1]'])
    expect(await plainGet(rig, host)).toMatch(/^HTTP\/1.1 403/);
  expect(await plainGet(rig, 'wiki.corp.example')).toMatch(/^HTTP\/1.1 200/);
  expect([resolved, dialled]).toEqual([['other.corp.example', 'wiki.corp.example'], ['10.0.0.5']]);
});

test('an origin whose certificate is not trusted gets no request', async () => {
  const rig = await startRig();
  rig.writePolicy({ allow: ['api.example.com'], upstream: { connectTo: rig.upstream.connectTo } });
  await rig.restart();
  expect(await rig.send()).toMatchObject({ status: 502, body: expect.stringContaining('upstream.ca') });
  expect(rig.received).toEqual([]);
});

test("a company's proxy is inherited with its login, except for NO_PROXY's hosts", async () => {
  const seen = [];
  const company = http.createServer((request, response) =>
    response.end(String(seen.push([request.url, request.headers['proxy-authorization']]))),
  );
  company.on('connect', (request, socket) => {
    seen.push(['CONNECT', request.headers['proxy-authorization']]);
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    socket.pipe(net.connect(Number(request.url.split(':')[1]), '127.0.0.1').on('error', () => {})).pipe(socket);
  });
  const url = `http://ann:p%40ss@127.0.0.1:${await listen(company)}`;
  const rig = await startRig({
    policy: { allow: ['*.example.com'] },
    env: { HTTPS_PROXY: url, http_proxy: url, NO_PROXY: '.direct.example.com' },
  });
  await rig.passes();
  await rig.passes({ host: 'a.direct.example.com' });
  await plainGet(rig, 'api.example.com');
  expect(seen).toEqual([
    ['CONNECT', `Basic ${btoa('ann:p@ss')}`],
    ['http://api.example.com/', `Basic ${btoa('ann:p@ss')}`],
  ]);
});

test('a proxy variable that names the proxy itself is not followed', async () => {
  const rig = await startRig();
  rig.writePolicy({ allow: ['api.example.com'], upstream: { ...rig.upstream, proxy: rig.proxy.url } });
  await once(rig.proxy, 'notice');
  await rig.passes();
  expect(rig.log('audit')).toHaveLength(1);
});

test('data in a host name is refused under a wildcard, and stays out of the log', async () => {
  const [token, own] = [githubToken(), fake('{{lower:30}}')];
  const rig = await startRig({ policy: { allow: ['*.example.org'] }, env: { APP_SECRET: own } });
  const labels = [
    token,
    own,
    `${own.slice(0, 15)}.${own.slice(15)}`,
    Buffer.from(token).toString('hex').replace(/.{40}/, '$&.'),
    Buffer.from('an ordinary text').toString('hex'),
    fake('{{lower:50}}'),
  ];
  for (const label of labels) {
    for (const domain of ['example.org', 'unknown.example']) {
      const answer = await rig.blocks({ host: `${label}.${domain}` });
      expect((answer.body + fs.readFileSync(`${rig.home}/audit.jsonl`)).toLowerCase()).not.toContain(
        label.slice(5, 15).toLowerCase(),
      );
    }
  }
  for (const label of [
    'd111111abcdef8',
    'ec2-203-0-113-25.compute-1',
    fake('{{uuid}}'),
    fake('{{hex:32}}.r2'),
    'my-app-git-feature-long-branch-name-team',
    'productionresultssa10',
  ]) {
    await rig.passes({ host: `${label}.example.org` });
  }
});

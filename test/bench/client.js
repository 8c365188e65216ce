import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import http from 'node:http';
import net from 'node:net';
import tls from 'node:tls';

/** The curve that clients offer first, unless a machine's OpenSSL settings say otherwise. */
const secureContext = tls.createSecureContext({ ca: [], ecdhCurve: 'X25519' });

/** TLS to the origin through a proxy. The proxies' certificates are not checked, which spares only the client. */
export async function tunnel(proxy, origin, ALPNProtocols = ['http/1.1']) {
  const socket = net.connect({ port: proxy.port, host: '127.0.0.1', noDelay: true });
  socket.write(`CONNECT localhost:${origin.port} HTTP/1.1\r\nHost: localhost:${origin.port}\r\n\r\n`);
  for (let head = ''; !head.endsWith('\r\n\r\n'); ) {
    await once(socket, 'readable');
    head += socket.read() ?? '';
  }
  const secure = tls.connect({
    socket,
    servername: 'localhost',
    secureContext,
    rejectUnauthorized: false,
    ALPNProtocols,
  });
  await once(secure, 'secureConnect');
  return secure.on('error', () => {});
}

export function agentFor(proxy, origin) {
  const agent = new http.Agent({ keepAlive: true });
  agent.createConnection = (_options, done) => void tunnel(proxy, origin).then((socket) => done(null, socket), done);
  return agent;
}

/** Each request has an id of its own, as real clients' do, so that no head is ever seen twice. */
export const usualHeaders = () => ({
  'user-agent': 'client/1.0 node/20 linux x64',
  accept: 'application/json',
  'accept-encoding': 'gzip',
  'x-request-id': randomUUID(),
});

export function begin(agent, origin, { path, body, headers }) {
  const options = {
    agent,
    host: 'localhost',
    port: origin.port,
    method: body ? 'POST' : 'GET',
    path,
    headers: { ...usualHeaders(), ...headers },
  };
  return once(http.request(options).end(body), 'response').then(([response]) => response);
}

export async function send(agent, origin, request) {
  const response = await begin(agent, origin, request);
  await once(response.resume(), 'end');
  return response.statusCode;
}

/** Runs `work` on some lanes side by side, for a time or a count. Returns each call's duration in ms. */
export async function repeat({ lanes, seconds = Number.POSITIVE_INFINITY, count = Number.POSITIVE_INFINITY }, work) {
  const durations = [];
  const deadline = performance.now() + seconds * 1000;
  let started = 0;
  const lane = async (_, index) => {
    while (performance.now() < deadline && started < count) {
      const before = performance.now();
      await work(started++, index);
      durations.push(performance.now() - before);
    }
  };
  await Promise.all(Array.from({ length: lanes }, lane));
  return durations;
}

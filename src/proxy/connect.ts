// What becomes of a CONNECT: decrypted and served here, or relayed unread because the policy says so.
import type net from 'node:net';
import tls from 'node:tls';
import type { Authority } from '../ca/authority.js';
import { type OutboundRequest, parseRequest, type Tunnel } from '../policy/request.js';
import type { Refusal } from '../policy/verdict.js';
import { HANDSHAKE_RECORD, readClientHello } from './client-hello.js';
import type { Services } from './exchange.js';
import { hangUp } from './hang-up.js';
import { Passage } from './passage.js';
import { type LocalReply, rawReply } from './refusal.js';

export interface Entrance extends Services {
  authority: Authority;
  /** Takes over a socket that carries HTTP for the tunnel's destination. */
  accept(socket: net.Socket, tunnel: Tunnel, isHttp2: boolean): void;
}

const ESTABLISHED = Buffer.from('HTTP/1.1 200 Connection Established\r\n\r\n');
const PROTOCOLS = Buffer.from('\x02h2\x08http/1.1');
const OPENING_MILLISECONDS = 60_000;
const NOT_HTTP: Refusal = { rule: 'not-http', reason: 'it is neither TLS nor HTTP, and cannot be inspected' };
const SSH: Refusal = { ...NOT_HTTP, advice: 'SSH cannot be inspected; use an https:// remote instead.' };
const UNTRUSTED_CA: Refusal = {
  rule: 'untrusted-ca',
  reason: "the client does not trust outgate's CA, or pins its certificates (see: outgate doctor)",
};

const connectRequest = (tunnel: Tunnel): OutboundRequest => parseRequest('CONNECT', '/', [], tunnel);

export async function serveConnect(
  target: string,
  socket: net.Socket,
  entrance: Entrance,
  client?: string,
): Promise<void> {
  const tunnel: Tunnel = { scheme: 'https', authority: target, client };
  const request = connectRequest(tunnel);
  if (request.fault) return hangUp(socket, rawReply(await refused(request, entrance, request.fault)));
  // Even a denied host gets its tunnel: clients hide the body of a refused CONNECT.
  socket.write(ESTABLISHED);
  if (entrance.gate.isTunnelled(request)) return relayUnread(tunnel, socket, entrance);
  if (request.destination.port === 443) return decrypt(tunnel, request, socket, entrance);

  const first = await peek(socket, (bytes) => bytes[0] === HANDSHAKE_RECORD || bytes.length >= 4);
  if (!first) return void socket.destroy();
  if (first[0] === HANDSHAKE_RECORD) return decrypt(tunnel, request, socket, entrance);
  if (acceptedAsHttp(first, tunnel, socket, entrance)) return;
  const { message } = await refused(request, entrance, first.toString('latin1', 0, 4) === 'SSH-' ? SSH : NOT_HTTP);
  hangUp(socket, `${message}\r\n`);
}

/** Serves the socket if it begins with a method. HTTP/2's preface looks like one (RFC 9113, 3.4). */
function acceptedAsHttp(first: Buffer, tunnel: Tunnel, socket: net.Socket, entrance: Entrance): boolean {
  const start = first.toString('latin1', 0, 4);
  if (!/^[A-Z]{3}[A-Z ]/.test(start)) return false;
  entrance.accept(socket, { ...tunnel, scheme: 'http' }, start === 'PRI ');
  return true;
}

async function refused(request: OutboundRequest, services: Services, refusal: Refusal): Promise<LocalReply> {
  const passage = new Passage(services, request);
  const { verdict } = passage;
  // That the host is not allowed at all says more; but where there is advice, allowing it would not help.
  if (!verdict.refusal || !/-host$|^private/.test(verdict.refusal.rule)) verdict.refusal = refusal;
  else if (refusal.advice) verdict.refusal = { ...verdict.refusal, advice: refusal.advice, fix: undefined };
  return (await passage.decide()) as LocalReply;
}

function decrypt(tunnel: Tunnel, request: OutboundRequest, socket: net.Socket, entrance: Entrance): void {
  const secure = new tls.TLSSocket(socket, {
    isServer: true,
    secureContext: entrance.authority.contextFor(request.destination.host),
    ALPNProtocols: PROTOCOLS,
  });
  const timer = setTimeout(() => secure.destroy(), OPENING_MILLISECONDS);
  const failed = (error: NodeJS.ErrnoException): void => {
    secure.destroy();
    if (error.code?.startsWith('ERR_SSL'))
      refused(request, entrance, error.code.includes('ALERT') ? UNTRUSTED_CA : NOT_HTTP).catch(() => {});
  };
  secure.on('error', failed).once('close', () => clearTimeout(timer));
  secure.once('secure', () => {
    clearTimeout(timer);
    secure.off('error', failed).on('error', () => secure.destroy());
    const isHttp2 = secure.alpnProtocol === 'h2';
    entrance.accept(secure, { ...tunnel, serverName: secure.servername || undefined }, isHttp2);
    // Without a tls.Server nothing sends this event, and an HTTP/2 session waits for it.
    if (isHttp2) secure.emit('secureConnect');
  });
}

async function relayUnread(tunnel: Tunnel, socket: net.Socket, entrance: Entrance): Promise<void> {
  const first = await peek(socket, (bytes) => readClientHello(bytes) !== 'incomplete');
  if (!first) return void socket.destroy();
  if (acceptedAsHttp(first, tunnel, socket, entrance)) return;
  const hello = readClientHello(first);
  const request = connectRequest({
    ...tunnel,
    serverName: typeof hello === 'string' ? undefined : hello.serverNames.join() || undefined,
  });
  // On a port of its own a tunnel may carry any protocol; on the web's, only TLS, whose server name can be checked.
  const isWebPort = request.destination.port === 443 || request.destination.port === 80;
  if (typeof hello === 'string' && (isWebPort || first[0] === HANDSHAKE_RECORD))
    request.fault ??= { rule: 'bad-request', reason: 'it does not begin with a TLS handshake' };
  const passage = new Passage(entrance, request);
  if (await passage.decide()) return void socket.destroy();
  try {
    const origin = await entrance.upstream.dialler.openRaw({
      destination: request.destination,
      mayBePrivate: passage.verdict.mayBePrivate,
    });
    passage.close(undefined, 'unscanned');
    for (const [from, to] of [
      [socket, origin],
      [origin, socket],
    ])
      from.on('close', () => to.destroySoon()).pipe(to);
    if (socket.destroyed) origin.destroy();
  } catch (error) {
    passage.fail(error as Error);
    socket.destroy();
  }
}

/** A socket's first bytes, left in it for the next reader. */
function peek(socket: net.Socket, isEnough: (bytes: Buffer) => boolean): Promise<Buffer | undefined> {
  return new Promise((resolve) => {
    let bytes: Buffer = Buffer.alloc(0);
    const settle = (result?: Buffer): void => {
      clearTimeout(timer);
      socket.off('data', take).off('end', giveUp).off('close', giveUp).pause();
      if (result) socket.unshift(result);
      resolve(result);
    };
    const giveUp = (): void => settle();
    const take = (chunk: Buffer): void => {
      bytes = Buffer.concat([bytes, chunk]);
      if (isEnough(bytes)) settle(bytes);
    };
    const timer = setTimeout(giveUp, OPENING_MILLISECONDS);
    socket.on('data', take).on('end', giveUp).on('close', giveUp).resume();
  });
}

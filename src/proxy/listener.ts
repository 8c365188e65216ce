// The listening side. Plain requests and the insides of tunnels all come through one HTTP server.
import { once } from 'node:events';
import http from 'node:http';
import type net from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { header, type OutboundRequest, parseRequest, pathOf, type Tunnel, withoutHeaders } from '../policy/request.js';
import type { Refusal } from '../policy/verdict.js';
import { UsageError } from '../usage-error.js';
import { clientNamedBy } from './client-tokens.js';
import { type Entrance, serveConnect } from './connect.js';
import type { Exchange } from './exchange.js';
import { hangUp } from './hang-up.js';
import { Http1Exchange } from './http1.js';
import { serveHttp2 } from './http2.js';
import type { Page, PageReply } from './pages.js';
import { Passage } from './passage.js';
import { jsonReply, rawReply } from './refusal.js';
import { serve } from './serve.js';

/** Longer than any client keeps an idle connection, so that it is never we who close one as it is reused. */
const KEEP_ALIVE_MILLISECONDS = 620_000;
const GRACE_MILLISECONDS = 3000;
const BAD_URL = 'its URL is malformed; percent-encode spaces and characters beyond ASCII';

/** Many clients send their token only once they are asked for it, so this is no violation. */
const NO_TOKEN = {
  rule: 'no-token',
  status: 407,
  reason: 'this gateway needs a client token',
  advice: 'Put it in the proxy URL.',
  quiet: true,
};

export class Listener {
  readonly pages = new Map<string, Page>();
  private isBeyondLoopback = false;
  private readonly server = http.createServer({
    keepAliveTimeout: KEEP_ALIVE_MILLISECONDS,
    headersTimeout: 120_000,
    requestTimeout: 0,
    maxHeaderSize: 128 * 1024,
    requireHostHeader: false,
    insecureHTTPParser: false,
    shouldUpgradeCallback: (incoming: http.IncomingMessage) => !mayDeclineUpgrade(incoming),
  } as http.ServerOptions);
  private readonly tunnels = new WeakMap<object, Tunnel>();
  private readonly sockets = new Set<net.Socket>();
  private readonly entrance: Entrance;
  private active = 0;
  private readonly done = (): void => void this.active--;

  constructor(services: Omit<Entrance, 'accept'>) {
    this.entrance = Object.assign(services, {
      accept: (socket: net.Socket, tunnel: Tunnel, isHttp2: boolean) => this.accept(socket, tunnel, isHttp2),
    });
    const { server } = this;
    // Node would otherwise drop headers past the 2000th without a word.
    server.maxHeadersCount = 0;
    server.on('connection', (socket: net.Socket) => this.track(socket));
    server.on('request', (incoming, response) => this.onRequest(incoming, response, false));
    server.on('checkContinue', (incoming, response) => this.onRequest(incoming, response, true));
    server.on('connect', (incoming, socket, early) => this.onConnect(incoming, socket as net.Socket, early));
    server.on('upgrade', (incoming, socket, early) => this.onUpgrade(incoming, socket as net.Socket, early));
    server.on('clientError', (error, socket) => this.onGarbage(error, socket as net.Socket));
  }

  async listen(port: number, host: string): Promise<number> {
    this.isBeyondLoopback = !/^(?:127\.|::1$)/.test(host);
    if (this.isBeyondLoopback && this.entrance.gate.settings.gateway.clients.length === 0) {
      throw new UsageError(`listening on ${host} needs client tokens: add gateway.clients to the policy`);
    }
    try {
      await once(this.server.listen({ port, host, backlog: 4096 }), 'listening');
    } catch (error) {
      const inUse = (error as NodeJS.ErrnoException).code === 'EADDRINUSE';
      throw new UsageError(
        inUse
          ? `port ${port} is in use; is outgate running already? Choose another with --port`
          : `cannot listen on ${host}:${port}: ${(error as Error).message}`,
      );
    }
    // Such as running out of descriptors; the connections that are open go on.
    this.server.on('error', () => {});
    return (this.server.address() as net.AddressInfo).port;
  }

  /** Serves a connection that arrived by another way. */
  adopt(socket: net.Socket): void {
    this.server.emit('connection', socket);
    socket.resume();
  }

  /** Requests under way get a few seconds to finish. */
  async close(): Promise<void> {
    this.server.close();
    await briefly(() => this.active === 0);
    for (const socket of this.sockets) socket.destroy();
    // What was cut off writes its log line as it closes.
    await briefly(() => this.active === 0 && this.sockets.size === 0);
  }

  private track(socket: net.Socket): void {
    if (this.sockets.has(socket)) return;
    this.sockets.add(socket);
    socket.on('error', () => {}).on('close', () => this.sockets.delete(socket));
  }

  private accept(socket: net.Socket, tunnel: Tunnel, isHttp2: boolean): void {
    this.track(socket);
    this.tunnels.set(socket, tunnel);
    if (isHttp2)
      serveHttp2(socket, tunnel, (exchange) => {
        if (this.hasLeft(tunnel)) exchange.request.fault = NO_TOKEN;
        this.serve(exchange);
      });
    else this.adopt(socket);
  }

  /** A client that is taken out of the policy loses its open tunnels too. */
  private hasLeft({ client }: Tunnel): boolean {
    return client !== undefined && !this.entrance.gate.settings.gateway.clients.some(({ name }) => name === client);
  }

  /** False where a token is needed and none of the policy's is given. */
  private identify(
    { headers, socket }: http.IncomingMessage,
    field = 'proxy-authorization',
  ): string | undefined | false {
    const { clients } = this.entrance.gate.settings.gateway;
    const tunnel = this.tunnels.get(socket);
    if (tunnel) return this.hasLeft(tunnel) ? false : tunnel.client;
    if (clients.length === 0 && !this.isBeyondLoopback) return undefined;
    return clientNamedBy(headers[field] as string | undefined, clients) ?? false;
  }

  private parse(incoming: http.IncomingMessage): OutboundRequest {
    const { rawHeaders } = incoming;
    const headers = header(rawHeaders, 'proxy-authorization')
      ? withoutHeaders(rawHeaders, (name) => name === 'proxy-authorization')
      : rawHeaders;
    const request = parseRequest(incoming.method ?? '', incoming.url ?? '', headers, this.tunnels.get(incoming.socket));
    const client = this.identify(incoming);
    if (client === false) request.fault = NO_TOKEN;
    else request.client = client;
    return request;
  }

  private onRequest(incoming: http.IncomingMessage, response: http.ServerResponse, expectsContinue: boolean): void {
    if (incoming.url?.[0] === '/' && !this.tunnels.has(incoming.socket))
      this.servePage(incoming, response).catch(() => response.destroy());
    else this.serve(new Http1Exchange(this.parse(incoming), incoming, response, expectsContinue));
  }

  private async servePage(incoming: http.IncomingMessage, response: http.ServerResponse): Promise<void> {
    const page = this.pages.get(pathOf(incoming.url ?? ''));
    const mayRead = page?.isPublic || this.identify(incoming, 'authorization') !== false;
    const refusal: PageReply = page
      ? { status: 401, body: `${NO_TOKEN.reason}\n` }
      : { status: 400, body: 'This is outgate, a proxy. To use it in a shell: eval "$(outgate env)"\n' };
    const { status = 200, type = 'text/plain', body } = page && mayRead ? await page.serve(incoming) : refusal;
    response.writeHead(status, { 'content-type': type, 'cache-control': 'no-store' }).end(body);
  }

  private serve(exchange: Exchange): void {
    // Either may come last: the reply's end, or the verdict on a request whose client has left.
    this.active += 2;
    exchange.onClose(this.done);
    serve(exchange, this.entrance).then(this.done, () => {
      this.done();
      exchange.abort();
    });
  }

  private onConnect(incoming: http.IncomingMessage, socket: net.Socket, early: Buffer): void {
    if (early.length > 0) socket.unshift(early);
    const client = this.identify(incoming);
    if (this.tunnels.has(socket)) this.refuseRaw(socket, 403, 'it opens a tunnel inside a tunnel');
    else if (client === false) this.refuseRaw(socket, NO_TOKEN.status, NO_TOKEN.reason, NO_TOKEN);
    else serveConnect(incoming.url ?? '', socket, this.entrance, client).catch(() => socket.destroy());
  }

  private onUpgrade(incoming: http.IncomingMessage, socket: net.Socket, early: Buffer): void {
    const protocol = header(incoming.rawHeaders, 'upgrade')?.toLowerCase();
    if (protocol === 'websocket' && incoming.method === 'GET') {
      import('./websocket.js')
        .then(({ serveWebSocket }) => serveWebSocket(this.parse(incoming), incoming, socket, early, this.entrance))
        .catch(() => socket.destroy());
    } else if (mayDeclineUpgrade(incoming)) {
      // Node 20 has no `shouldUpgradeCallback`, so the request is read again without the offer.
      const fields = withoutHeaders(incoming.rawHeaders, (name) => name === 'upgrade').map((text, at) =>
        at % 2 === 0 ? `${text}: ` : `${text}\r\n`,
      );
      socket.unshift(
        Buffer.concat([
          Buffer.from(`${incoming.method} ${incoming.url} HTTP/1.1\r\n${fields.join('')}\r\n`, 'latin1'),
          early,
        ]),
      );
      this.adopt(socket);
    } else this.refuseRaw(incoming.socket, 426, 'it asks to switch to a protocol that cannot be inspected');
  }

  private onGarbage(error: NodeJS.ErrnoException, socket: net.Socket): void {
    if (!error.code?.startsWith('HPE_') || error.code === 'HPE_INVALID_EOF_STATE') socket.destroy();
    else if (socket.writable)
      this.refuseRaw(
        socket,
        error.code === 'HPE_HEADER_OVERFLOW' ? 431 : 400,
        error.code === 'HPE_INVALID_URL' ? BAD_URL : `it is not well-formed HTTP (${error.code})`,
      );
  }

  private refuseRaw(socket: net.Socket, status: number, reason: string, kind?: Refusal): void {
    const passage = new Passage(this.entrance, parseRequest('-', '/', [], this.tunnels.get(socket)));
    passage.verdict.refusal = { rule: 'bad-request', reason, status, ...kind };
    socket.pause().cork();
    passage
      .decide()
      .then((reply) => hangUp(socket, rawReply(reply ?? jsonReply(status, [], {}, reason))))
      .catch(() => socket.destroy());
  }
}

/** Offers that a client makes in passing, and does without (RFC 9110, 7.8). */
function mayDeclineUpgrade({ rawHeaders }: http.IncomingMessage): boolean {
  return /^(?:h2c$|tls\/)/i.test(header(rawHeaders, 'upgrade') ?? '');
}

async function briefly(isDone: () => boolean): Promise<void> {
  for (let waited = 0; !isDone() && waited < GRACE_MILLISECONDS; waited += 10) await setTimeout(10);
}

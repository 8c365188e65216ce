// Sends requests that have been allowed, over pooled connections.
import http from 'node:http';
import http2 from 'node:http2';
import type tls from 'node:tls';
import { LRUCache } from 'lru-cache';
import { formatAuthority } from '../config/host-pattern.js';
import { header, originOf, withoutHeaders } from '../policy/request.js';
import type { Source } from '../scan/source.js';
import { Dialler, type DiallerSetup, type Route } from './dialler.js';
import { headerObject, type Incoming, pairsOf, type ResponseHead } from './exchange.js';
import { endWithTrailers, HTTP2_OPTIONS, HTTP2_WINDOW, Http2Body, withoutPseudoHeaders } from './http2.js';
import { proxyAuthorization } from './next-proxy.js';
import { Pool } from './pool.js';
import { writeBody } from './write-body.js';

export interface Outgoing extends Route {
  method: string;
  target: string;
  /** End to end, with the framing that fits the body. */
  headers: string[];
  /** Whole, or a stream of messages that have each been allowed. */
  body: Source | AsyncIterable<Buffer>;
  trailers(): string[];
  prefersHttp2: boolean;
  /** Harmless to send twice, whatever its method. */
  repeatable?: boolean;
  /** Set by `send` while the request is under way. */
  cancel?(): void;
  cancelled?: boolean;
  /** The last of the body has gone to the kernel, and the reply has begun. */
  written?: boolean;
}

export interface Reply {
  head: ResponseHead;
  content: Incoming;
}

const IDLE_MILLISECONDS = 55_000;
const IDEMPOTENT = new Set(['GET', 'HEAD', 'OPTIONS', 'PUT', 'DELETE', 'TRACE']);
const STALE_CONNECTION = new Set(['ECONNRESET', 'EPIPE']);

export class Upstream {
  dialler: Dialler;
  private readonly pools = new LRUCache<string, Pool>({ max: 2000, dispose: (pool) => pool.retire() });
  private readonly sweeper = setInterval(
    () => this.pools.forEach((pool) => void pool.closeIfIdle()),
    IDLE_MILLISECONDS / 2,
  ).unref();

  constructor(setup: DiallerSetup) {
    this.dialler = new Dialler(setup);
  }

  /** Requests under way finish on their old connections. */
  reconfigure(setup: DiallerSetup): void {
    this.dialler = new Dialler(setup);
    this.pools.clear();
  }

  close(): void {
    clearInterval(this.sweeper);
    for (const pool of this.pools.values()) {
      pool.destroy();
      pool.session?.then(
        (session) => session?.destroy(),
        () => {},
      );
    }
  }

  send(outgoing: Outgoing): Promise<Reply> {
    const pool = this.poolFor(outgoing);
    pool.used = true;
    const triesHttp2 = pool.speaks === 'h2' || (outgoing.prefersHttp2 && pool.speaks === undefined);
    return triesHttp2 ? this.sendHttp2(pool, outgoing, true) : this.sendHttp1(pool, outgoing, true);
  }

  private poolFor({ destination, mayBePrivate }: Route): Pool {
    const key = `${destination.host} ${destination.port} ${destination.scheme} ${mayBePrivate}`;
    let pool = this.pools.get(key);
    if (!pool) {
      pool = new Pool(() => this.dialler.open({ destination, mayBePrivate }, ['http/1.1']));
      this.pools.set(key, pool);
    }
    return pool;
  }

  private sendHttp1(pool: Pool, outgoing: Outgoing, mayRetry: boolean): Promise<Reply> {
    const { destination, method, target, body } = outgoing;
    const proxy = destination.scheme === 'http' ? this.dialler.proxyFor(destination) : undefined;
    const headers = proxy ? [...outgoing.headers, ...proxyAuthorization(proxy)] : outgoing.headers;
    return new Promise((resolve, reject) => {
      if (outgoing.cancelled) throw new Error('the client has gone');
      const request = http.request({
        agent: pool,
        method,
        path: proxy ? originOf(destination) + target : target,
        headers: headers as never,
        maxHeaderSize: 256 * 1024,
      });
      request.maxHeadersCount = 0;
      outgoing.cancel = () => request.destroy();
      let answered = false;
      request.on('response', (response) => {
        answered = true;
        outgoing.written = request.writableFinished;
        // The next request could cross the origin's close.
        if (/^timeout=[01]\b/.test(header(response.rawHeaders, 'keep-alive') ?? '')) request.shouldKeepAlive = false;
        const content = { body: response, trailers: () => response.rawTrailers, isComplete: () => response.complete };
        resolve({
          head: {
            status: response.statusCode ?? 502,
            statusText: response.statusMessage,
            headers: response.rawHeaders,
          },
          content,
        });
      });
      request.on('upgrade', (_response, socket) => {
        socket.destroy();
        reject(new Error('the origin switched protocols unasked'));
      });
      request.on('error', (error: NodeJS.ErrnoException) => {
        const repeatable = mayRetry && !answered && !outgoing.cancelled && 'size' in body;
        if (repeatable && error.code === 'ERR_SSL_TLSV1_ALERT_NO_APPLICATION_PROTOCOL') {
          pool.speaks = 'h2';
          resolve(this.sendHttp2(pool, outgoing, false));
        } else if (
          repeatable &&
          request.reusedSocket &&
          (outgoing.repeatable || IDEMPOTENT.has(method)) &&
          STALE_CONNECTION.has(error.code ?? '')
        ) {
          // Its other idle connections are as old.
          pool.used = false;
          pool.closeIfIdle();
          resolve(this.sendHttp1(pool, outgoing, false));
        } else reject(error);
      });
      writeBody(request, body, () => {
        const trailers = outgoing.trailers();
        if (trailers.length > 0) request.addTrailers(pairsOf(trailers));
      });
    });
  }

  private async sendHttp2(pool: Pool, outgoing: Outgoing, mayRetry: boolean): Promise<Reply> {
    pool.session ??= this.openSession(pool, outgoing);
    const session = await pool.session;
    if (!session) return this.sendHttp1(pool, outgoing, mayRetry);
    if (outgoing.cancelled) throw new Error('the client has gone');
    const { destination, method, target, headers, body } = outgoing;
    const fields = headerObject(
      withoutHeaders(
        headers,
        (name) =>
          name === 'host' || name === 'transfer-encoding' || (name === 'te' && header(headers, 'te') !== 'trailers'),
      ),
    );
    const endStream = 'size' in body && body.size === 0 && outgoing.trailers().length === 0;
    const pseudo = {
      ':method': method,
      ':scheme': destination.scheme,
      ':authority': header(headers, 'host') ?? formatAuthority(destination),
      ':path': target,
    };
    const stream = session.request({ ...pseudo, ...fields }, { endStream, waitForTrailers: !endStream });
    const content = new Http2Body(stream);
    outgoing.cancel = () => stream.close(http2.constants.NGHTTP2_CANCEL);
    endWithTrailers(stream, outgoing.trailers);
    if (!endStream) writeBody(stream, body, () => {});
    return new Promise((resolve, reject) => {
      const failed = (): void => {
        // A refused stream was not processed (RFC 9113, 8.7).
        const safe =
          stream.rstCode === http2.constants.NGHTTP2_REFUSED_STREAM ||
          (IDEMPOTENT.has(method) && (session.closed || session.destroyed));
        if (mayRetry && safe && 'size' in body && !outgoing.cancelled)
          setImmediate(() => resolve(this.sendHttp2(pool, outgoing, false)));
        else reject(new Error('the origin reset the request'));
      };
      stream.once('close', failed);
      stream.once('response', (answer, flags, raw?: string[]) => {
        stream.off('close', failed);
        const final = (flags & http2.constants.NGHTTP2_FLAG_END_STREAM) !== 0;
        resolve({
          head: { status: answer[':status'] ?? 502, headers: withoutPseudoHeaders(raw ?? []), final },
          content,
        });
      });
    });
  }

  private async openSession(pool: Pool, route: Route): Promise<http2.ClientHttp2Session | undefined> {
    const isSecure = route.destination.scheme === 'https';
    const socket = await this.dialler.open(route, isSecure ? ['h2', 'http/1.1'] : ['h2']).catch((error) => {
      pool.session = undefined;
      throw error;
    });
    if (isSecure && (socket as tls.TLSSocket).alpnProtocol !== 'h2') {
      pool.speaks = 'http/1.1';
      socket.destroy();
      return undefined;
    }
    const session = http2.connect(originOf(route.destination), { ...HTTP2_OPTIONS, createConnection: () => socket });
    const opening = pool.session;
    const retire = (): void => {
      if (pool.session === opening) pool.session = undefined;
    };
    session.on('error', retire).on('goaway', retire).on('close', retire);
    session.on('connect', () => !session.destroyed && session.setLocalWindowSize(HTTP2_WINDOW));
    // Closing waits for open streams, however long they are silent.
    session.setTimeout(IDLE_MILLISECONDS, () => {
      retire();
      session.close();
    });
    return session;
  }
}

// One HTTP request, from its head to the last byte of its reply.
import { formatAuthority } from '../config/host-pattern.js';
import { faultRefusal } from '../policy/gate.js';
import { header, isRead, withoutHeaders } from '../policy/request.js';
import type { Refusal, Verdict } from '../policy/verdict.js';
import { MIB } from '../scan/limits.js';
import { bufferSource } from '../scan/source.js';
import { type Exchange, endToEnd, type Services } from './exchange.js';
import { FramedStream, isFramedStream } from './framed-stream.js';
import { Passage } from './passage.js';
import { type Body, ClientGone, readBody, Stalled, TooLarge } from './read-body.js';
import type { LocalReply } from './refusal.js';
import { editReply } from './replies/index.js';
import type { Outgoing, Reply } from './upstream.js';

/** Alt-Svc would send the client to QUIC, round the proxy. */
const NOT_FOR_THE_CLIENT = new Set(['transfer-encoding', 'alt-svc', 'te']);

export async function serve(exchange: Exchange, services: Services): Promise<void> {
  const { request } = exchange;
  const passage = new Passage(services, request);
  const { verdict } = passage;
  const framed =
    exchange.hasBody && isFramedStream(request) ? new FramedStream(exchange, passage, services) : undefined;
  let body: Body | undefined;
  let outgoing: Outgoing | undefined;
  const release = (): void => {
    if (outgoing && !outgoing.cancelled) outgoing.cancel?.();
    if (outgoing) outgoing.cancelled = true;
    body?.close?.(outgoing?.written === true);
  };

  if (!verdict.refusal && exchange.hasBody && !framed) {
    try {
      const expected = Number(header(request.headers, 'content-length'));
      if (expected > verdict.settings.limits.bodySize) throw new TooLarge();
      exchange.acceptBody();
      body = await readBody(exchange, expected, verdict.settings.limits.bodySize);
      request.body = body;
      request.trailers = exchange.trailers();
    } catch (error) {
      verdict.refusal = unreadRefusal(error, verdict, services);
    }
  }

  const refusal = (await passage.decide()) ?? (framed && (await framed.start()));
  if (refusal || exchange.isClosed()) {
    release();
    return refusal ? answer(exchange, refusal) : passage.close('the client left');
  }

  outgoing = toOutgoing(verdict, exchange, framed);
  passage.sentBytes += 'size' in outgoing.body ? outgoing.body.size : 0;
  exchange.onClose(() => {
    release();
    passage.close();
  });
  try {
    const reply = await services.upstream.send(outgoing);
    relay(editReply(reply, verdict, services), exchange, passage, framed);
  } catch (error) {
    if (!exchange.isClosed()) answer(exchange, framed?.refusal ?? passage.fail(error as Error));
  }
}

function unreadRefusal(error: unknown, { settings }: Verdict, { gate }: Services): Refusal {
  if (error instanceof ClientGone)
    return { rule: 'incomplete', reason: 'the client left before it was complete', quiet: true };
  if (error instanceof Stalled)
    return {
      rule: 'incomplete',
      status: 408,
      reason: 'its body stopped coming',
      advice: 'Send it again.',
      quiet: true,
    };
  if (!(error instanceof TooLarge)) return faultRefusal(error, gate.scanner);
  return {
    rule: 'too-large',
    reason: `its body is larger than ${Math.round((settings.limits.bodySize / MIB) * 100) / 100} MiB, the most that is inspected`,
    advice: 'Send it in smaller parts.',
  };
}

function answer(exchange: Exchange, { head, body }: LocalReply): void {
  if (exchange.isClosed()) return;
  const sink = exchange.respond(head);
  if (body.length > 0 && exchange.request.method !== 'HEAD') sink.write(body);
  exchange.finish([]);
}

function toOutgoing(
  { request, editedBody, mayBePrivate }: Verdict,
  exchange: Exchange,
  framed?: FramedStream,
): Outgoing {
  const { destination, method } = request;
  const { target, headers: sent } = request;
  const body = editedBody ? bufferSource(editedBody) : request.body;
  let headers = endToEnd(sent);
  if (editedBody)
    headers = withoutHeaders(headers, (name) =>
      /^(?:content-(?:length|encoding|md5|digest)|transfer-encoding)$/.test(name),
    );
  if (header(headers, 'host') === undefined) headers.unshift('Host', formatAuthority(destination));
  // HTTP/2 needs no framing headers, but the origin may speak only HTTP/1.1.
  const chunked = framed !== undefined || request.trailers.length > 0;
  if ((exchange.hasBody || !isRead(method)) && !header(headers, 'transfer-encoding')) {
    if (chunked)
      headers = [...withoutHeaders(headers, (name) => name === 'content-length'), 'Transfer-Encoding', 'chunked'];
    else if (header(headers, 'content-length') === undefined) headers.push('Content-Length', String(body.size));
  }
  return {
    destination,
    mayBePrivate,
    method,
    target,
    headers,
    body: framed?.messages() ?? body,
    trailers: () => request.trailers,
    prefersHttp2: exchange.isHttp2,
  };
}

function relay({ head, content }: Reply, exchange: Exchange, passage: Passage, framed?: FramedStream): void {
  const { body } = content;
  passage.status = head.status;
  const sink = exchange.respond({ ...head, headers: endToEnd(head.headers, NOT_FOR_THE_CLIENT) });
  let ended = false;
  const abort = (cause: string): void => {
    if (!exchange.isClosed()) passage.close(cause);
    exchange.abort();
  };
  const end = (): void => {
    if (ended) return;
    ended = true;
    try {
      if (framed?.refusal) framed.endRefused(sink);
      else if (body.readableEnded && content.isComplete()) exchange.finish(content.trailers());
      else abort('the origin broke off its reply');
    } catch {
      abort('the trailers of the reply cannot be relayed');
    }
  };
  body.on('data', (chunk: Buffer) => {
    passage.receivedBytes += chunk.length;
    if (!sink.writableEnded && !sink.write(chunk)) body.pause();
  });
  sink.on('drain', () => body.resume());
  body.on('end', end).on('close', end).on('error', end);
}

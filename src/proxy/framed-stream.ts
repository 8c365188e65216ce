// gRPC and Connect streams: each message is a flags byte, a 32-bit length and a payload. They may run in both
// directions at once, so the body cannot be awaited whole.
import type { Writable } from 'node:stream';
import { setTimeout } from 'node:timers/promises';
import { faultRefusal } from '../policy/gate.js';
import { header, type OutboundRequest } from '../policy/request.js';
import { MIB } from '../scan/limits.js';
import { Spool } from '../scan/source.js';
import { grpcStatus } from './dialects/grpc.js';
import type { Exchange, Services } from './exchange.js';
import { LARGEST_MESSAGE, MessageJudge } from './messages.js';
import type { Passage } from './passage.js';
import type { LocalReply } from './refusal.js';

const PREFIX = 5;
const COMPRESSED = 1;
const END_OF_STREAM = 2;
/** How long the head waits for a first message, so that a refused call is not seen by the origin at all. */
const HEAD_WAIT_MILLISECONDS = 100;

export function isFramedStream({ headers }: OutboundRequest): boolean {
  const type = header(headers, 'content-type') ?? '';
  return (
    /^application\/(?:grpc(?:-web)?(?:\+|;|$)|connect\+)/.test(type) &&
    header(headers, 'content-encoding') === undefined
  );
}

export class FramedStream {
  refusal: LocalReply | undefined;
  private readonly allowed = this.allowedFrames();
  private first: Promise<IteratorResult<Buffer>> | undefined;

  constructor(
    private readonly exchange: Exchange,
    private readonly passage: Passage,
    private readonly services: Services,
  ) {}

  async start(): Promise<LocalReply | undefined> {
    this.exchange.acceptBody();
    this.first = this.allowed.next();
    await Promise.race([this.first.catch(() => {}), setTimeout(HEAD_WAIT_MILLISECONDS)]);
    return this.refusal;
  }

  async *messages(): AsyncGenerator<Buffer> {
    const first = await this.first;
    if (first && !first.done) yield first.value;
    yield* this.allowed;
  }

  /** Ends a reply that had begun when a later message was refused. */
  endRefused(sink: Writable): void {
    const { head, message } = this.refusal as LocalReply;
    if (header(this.exchange.request.headers, 'content-type')?.includes('connect')) {
      const ending = Buffer.from(`\0\0\0\0\0${JSON.stringify({ error: { code: 'permission_denied', message } })}`);
      ending.writeUInt8(END_OF_STREAM);
      ending.writeUInt32BE(ending.length - PREFIX, 1);
      sink.write(ending);
    }
    this.exchange.finish(['x-outgate-block', header(head.headers, 'x-outgate-block') ?? '', ...grpcStatus(message)]);
  }

  private async *allowedFrames(): AsyncGenerator<Buffer> {
    const { request } = this.exchange;
    const judge = new MessageJudge(this.services, this.passage.verdict);
    const coding =
      header(request.headers, 'grpc-encoding') ?? header(request.headers, 'connect-content-encoding') ?? 'undeclared';
    for await (const frame of this.frames()) {
      const payload = frame.subarray(PREFIX);
      const outcome = await judge.judge(payload, frame[0] & COMPRESSED ? coding : undefined);
      if (outcome !== payload)
        this.stop(
          Buffer.isBuffer(outcome)
            ? this.broken('a message needs redacting, which this protocol does not allow')
            : outcome,
        );
      this.passage.sentBytes += frame.length;
      yield frame;
    }
    const trailers = this.exchange.trailers();
    const outcome = trailers.length > 0 ? await judge.judge(Buffer.alloc(0), undefined, trailers) : Buffer.alloc(0);
    if (!Buffer.isBuffer(outcome)) this.stop(outcome);
    request.trailers = trailers;
  }

  private async *frames(): AsyncGenerator<Buffer> {
    // Many streams may each hold most of a large message, so its pieces are spooled.
    let partial: Spool | undefined;
    let [needed, isOver] = [PREFIX, false];
    // Once its reply is complete, an HTTP/1.1 request is not told that the connection has gone.
    this.exchange.onClose(() => {
      isOver = true;
      partial?.close();
    });
    try {
      for await (const chunk of this.exchange.body.iterator({ destroyOnReturn: false })) {
        if (isOver) throw new Error('the reply is over');
        let bytes: Buffer = chunk;
        if (partial) {
          partial.write(chunk);
          if (partial.size < needed) continue;
          bytes = partial.read(0, partial.size);
          partial.close();
          partial = undefined;
        }
        for (needed = this.lengthOf(bytes); bytes.length >= needed; needed = this.lengthOf(bytes)) {
          yield bytes.subarray(0, needed);
          bytes = bytes.subarray(needed);
        }
        if (bytes.length === 0 || isOver) continue;
        partial = new Spool(needed);
        partial.write(bytes);
      }
    } catch (error) {
      if (this.refusal || isOver || this.exchange.isClosed()) throw error;
      this.stop(this.passage.refuse(faultRefusal(error, this.services.gate.scanner)));
    } finally {
      partial?.close();
    }
    if (isOver || !this.exchange.isComplete()) throw new Error('the client left');
    if (partial) this.stop(this.broken('it ends inside a message'));
  }

  /** Of the frame that begins these bytes, or of its prefix while that is incomplete. */
  private lengthOf(bytes: Buffer): number {
    if (bytes.length < PREFIX) return PREFIX;
    const length = PREFIX + bytes.readUInt32BE(1);
    if (bytes[0] > (COMPRESSED | END_OF_STREAM)) this.stop(this.broken('it is not framed as its Content-Type says'));
    if (length > LARGEST_MESSAGE) this.stop(this.broken(`a message is larger than ${LARGEST_MESSAGE / MIB} MiB`));
    return length;
  }

  private broken(reason: string): LocalReply {
    return this.passage.refuse({ rule: 'uninspectable', reason });
  }

  private stop(refusal: LocalReply): never {
    this.refusal = refusal;
    throw new Error('a message was refused');
  }
}

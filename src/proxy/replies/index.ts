// The few replies that are changed or read on their way back. All others are relayed untouched.
import { pipeline, Readable, type Transform } from 'node:stream';
import zlib from 'node:zlib';
import { Echoes } from '../../policy/echoes.js';
import { header, withoutHeaders } from '../../policy/request.js';
import type { Verdict } from '../../policy/verdict.js';
import type { Services } from '../exchange.js';
import type { Reply } from '../upstream.js';
import { hideEchoes } from './echoes.js';
import type { Edit, ReplyEditor } from './editor.js';
import { refuseThinPacks } from './no-thin.js';
import { restorePlaceholders } from './placeholders.js';
import { showToStep } from './reading.js';

const EDITORS: ReplyEditor[] = [restorePlaceholders, refuseThinPacks, showToStep, hideEchoes];

const through =
  (make: () => Transform): Edit =>
  (chunks) =>
    pipeline(chunks, make(), () => {});

const DECOMPRESSORS: Record<string, Edit | undefined> = {
  identity: (chunks) => chunks,
  gzip: through(zlib.createUnzip),
  'x-gzip': through(zlib.createUnzip),
  deflate: through(zlib.createUnzip),
  br: through(zlib.createBrotliDecompress),
  async *zstd(chunks) {
    const ready: Buffer[] = [];
    const decoder = new (await import('fzstd')).Decompress((bytes) => ready.push(Buffer.from(bytes)));
    for await (const chunk of chunks) {
      // Four bytes can stand for 128 KiB, and all that one push makes is in memory at once.
      for (let at = 0; at < chunk.length; at += 256) {
        decoder.push(chunk.subarray(at, at + 256));
        yield* ready.splice(0);
      }
    }
    decoder.push(new Uint8Array(), true);
    yield* ready;
  },
};

export function editReply(reply: Reply, verdict: Verdict, services: Services): Reply {
  const edits = EDITORS.map((editor) => editor(reply.head, verdict, services)).filter((edit) => edit !== undefined);
  if (edits.length === 0) return reply;
  const { content } = reply;
  const echoes = new Echoes(verdict.echoes);
  const [statusText, ...fields] = echoes.hideInHeaders([reply.head.statusText ?? '', ...reply.head.headers]);
  const head = { ...reply.head, statusText: statusText || undefined, headers: fields };
  if (head.final || verdict.request.method === 'HEAD' || head.status === 204 || head.status === 304)
    return { head, content };
  const coding = header(fields, 'content-encoding')?.toLowerCase() ?? 'identity';
  const decompress = Object.hasOwn(DECOMPRESSORS, coding) ? DECOMPRESSORS[coding] : undefined;
  if (!decompress) {
    if (verdict.echoes)
      throw new Error('its reply has a Content-Encoding that cannot be searched for the real credential');
    return reply;
  }
  const edited = edits.reduce((chunks, edit) => edit(chunks), decompress(content.body));
  // A stand-in is as long as its value, so a download keeps its length.
  const keepsLength =
    coding === 'identity' &&
    edits.length === 1 &&
    verdict.echoes?.every(({ real, standIn }) => real.length === standIn.length);
  const headers = keepsLength
    ? fields
    : withoutHeaders(fields, (name) => name === 'content-length' || name === 'content-encoding');
  const trailers = (): string[] => echoes.hideInHeaders(content.trailers());
  return {
    head: { ...head, headers },
    content: { body: Readable.from(edited), trailers, isComplete: () => content.isComplete() },
  };
}

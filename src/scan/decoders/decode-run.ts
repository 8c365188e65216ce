import { KIB, MIB } from '../limits.js';
import type { Source } from '../source.js';
import { ALNUM, LINE_FEED, runStart } from '../text/bytes.js';
import { BACKSLASH, OPENS_ESCAPE } from '../text/escapes.js';
import { Unescaped } from '../text/unescape.js';
import type { Encoding } from './decoder.js';

/** Decodes the run that begins at `start`, however long, a chunk at a time. Each step says how far it has read. */
export function* decodeRun(
  source: Source,
  start: number,
  encoding: Encoding,
): Generator<{ bytes: Buffer; end: number }> {
  const read = encoding.reader();
  for (let offset = start, length = KIB; offset < source.size; length = Math.min(length * 4, MIB)) {
    const ahead = source.read(offset, length);
    const isLast = offset + ahead.length >= source.size;
    const plain = encoding.readsEscapes ? undefined : new Unescaped(ahead);
    const whole = plain?.text ?? ahead;
    // Escapes within escapes can take hundreds of bytes for a character.
    if (!isLast && length < MIB && whole.length < 3 * NEAR_THE_END) continue;
    const text = isLast ? whole : whole.subarray(0, plain ? cutOutsideNumbers(whole) : cutOutsideEscapes(whole));
    const { bytes, used } = read(text);
    offset += plain?.originalOffset(used) ?? used;
    yield { bytes, end: offset };
    if (isLast || used < text.length || used === 0) return;
  }
}

const NEAR_THE_END = 256;

function cutOutsideEscapes(chunk: Buffer): number {
  const floor = chunk.length - NEAR_THE_END;
  let cut = chunk.length - 1;
  while (cut > floor && OPENS_ESCAPE[chunk[cut]] === 0) cut--;
  while (cut > floor && chunk[cut - 1] === BACKSLASH) cut--;
  return cut;
}

/** A place that is inside neither a line of a dump nor a number, and before the halves of escapes at the end. */
function cutOutsideNumbers(text: Buffer): number {
  const end = Math.max(0, text.length - NEAR_THE_END);
  const floor = Math.max(0, end - NEAR_THE_END);
  const lineEnd = text.lastIndexOf(LINE_FEED, end) + 1;
  if (lineEnd > floor) return lineEnd;
  const wordStart = runStart(text, end, floor, ALNUM);
  return wordStart > floor ? wordStart : end;
}

// Ways back from decoded bytes to an uneven original. Redaction relies on them to cover all of a value.
import { LIMITS } from '../limits.js';
import type { Span } from '../types.js';
import type { Encoding } from './decoder.js';
import { type Excerpt, type Excerpts, evenly, type Locate } from './excerpts.js';

/** A gap in the original that the decoder went across. */
export interface Break extends Span {
  /** How many bytes were decoded before it. */
  at: number;
  /** The next byte began before it. */
  splitsByte?: boolean;
  /** It is where an encoder would wrap a line. */
  isWrap: boolean;
}

/** For `length` bytes that are spread evenly over each line. */
export function byLines(breaks: Break[], length: number, from: Span): Locate {
  return (inside, direction) => {
    let line = 0;
    for (let high = breaks.length; line < high; ) {
      const middle = (line + high) >> 1;
      const { at, splitsByte } = breaks[middle];
      if (at < inside || (at === inside && direction < 0 && !splitsByte)) line = middle + 1;
      else high = middle;
    }
    const before = line > 0 ? breaks[line - 1] : { at: 0, end: from.start };
    const after = line < breaks.length ? breaks[line] : { at: length, start: from.end };
    return evenly(inside - before.at, after.at - before.at || 1, { start: before.end, end: after.start }, direction);
  };
}

/** What was decoded last, and for each byte where the word or line that spells it begins. Unused pages cost nothing. */
export const BYTES = Buffer.allocUnsafeSlow(LIMITS.textBytes);
export const OFFSETS = new Int32Array(LIMITS.textBytes);

/** Adds the first `length` of `BYTES`, which `from` spells. */
export function commitBytes(decoded: Excerpts, length: number, from: Span, encoding: Encoding): Excerpt {
  BYTES.copy(decoded.reserve(length), decoded.length, 0, length);
  const locate = byOffsets(OFFSETS.slice(0, length), from.end);
  return decoded.commit(decoded.length + length, from.start, from.end, encoding, locate);
}

function byOffsets(offsets: Int32Array, end: number): Locate {
  return (inside, direction) => {
    let index = inside;
    while (direction > 0 && index < offsets.length && offsets[index] === offsets[index - 1]) index++;
    return offsets[index] ?? end;
  };
}

// The same separator after every character, be it letters: `g h p _`, `gXhXpX_`, `g<br>h<br>p`.
import { LETTER } from '../text/bytes.js';
import type { Excerpts } from '../text/excerpts.js';
import type { Text } from '../text/text.js';
import type { Encoding } from './decoder.js';

const LEAST_CHARACTERS = 20;
const LONGEST_STEP = 6;
/** In steps. Any 20 characters hold a probe and the three steps after it. */
const STRIDE = 16;

/** Whether the separator that follows `at` is the one that follows `model`. */
function isSeparated(text: Buffer, at: number, model: number, step: number): boolean {
  if (at + step > text.length) return false;
  for (let column = 1; column < step; column++) if (text[at + column] !== text[model + column]) return false;
  return true;
}

function readColumn(text: Buffer, start: number, step: number): { bytes: Buffer; used: number } {
  const used = columnEnd(text, start, step);
  const bytes = Buffer.allocUnsafe(Math.ceil((used - start) / step));
  for (let index = 0; index < bytes.length; index++) bytes[index] = text[start + index * step];
  return { bytes, used };
}

function columnEnd(text: Buffer, start: number, step: number): number {
  let last = start;
  while (last + step < text.length && isSeparated(text, last, start, step)) last += step;
  return last + 1;
}

const BY_STEP = Array.from(
  { length: LONGEST_STEP + 1 },
  (_, step): Encoding => ({ name: 'separators', reader: () => (chunk) => readColumn(chunk, 0, step) }),
);

/** The next probe where, of two neighbouring columns, one is constant and the other is not. */
function nextProbe(text: Text, from: number, step: number): number {
  const last = text.length - 3 * step - 2;
  for (let at = from; at <= last; at += STRIDE * step) {
    const pair = text.wordAt(at);
    const changes =
      (pair ^ text.wordAt((at + step) | 0)) |
      (pair ^ text.wordAt((at + step + step) | 0)) |
      (pair ^ text.wordAt((at + step + step + step) | 0));
    if (((((changes & 0xff) - 1) ^ (((changes >> 8) & 0xff) - 1)) & 0x100) !== 0) return at;
  }
  return -1;
}

export function decodeInterleaved(classified: Text, decoded: Excerpts<Encoding>): void {
  const text = classified.bytes;
  for (let step = 2; step <= LONGEST_STEP; step++) {
    let doneTo = 0;
    for (
      let probe = nextProbe(classified, 0, step);
      probe >= 0;
      probe = nextProbe(classified, probe + STRIDE * step, step)
    ) {
      const model =
        text[probe] === text[probe + step] &&
        text[probe] === text[probe + 2 * step] &&
        text[probe] === text[probe + 3 * step]
          ? probe + 1
          : probe;
      let start = model;
      while (start - step >= doneTo && isSeparated(text, start - step, model, step)) start -= step;
      if (columnEnd(text, start, step) - start <= (LEAST_CHARACTERS - 1) * step) continue;
      const { bytes, used } = readColumn(text, start, step);
      // A table of single digits spells no card number.
      if (bytes.some((byte) => LETTER[byte] === 1)) {
        decoded.commit(
          decoded.length + bytes.copy(decoded.reserve(bytes.length), decoded.length),
          start,
          used,
          BY_STEP[step],
        );
      }
      doneTo = used;
      probe = Math.max(probe, used - STRIDE * step);
    }
  }
}

// The same separator after every character, be it letters: `g h p _`, `gXhXpX_`, `g<br>h<br>p`.
import { LETTER } from '../text/bytes.js';
import type { Text } from '../text/text.js';
import type { Encoding } from './decoder.js';
import type { Excerpts } from './excerpts.js';

/** Each step is a pass over the text, so only a short text gets many. */
const SHORT_TEXT = 4096;
const REACH = { short: { leastCharacters: 12, longestStep: 33 }, long: { leastCharacters: 20, longestStep: 6 } };

const SPACES = 0x20202020;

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
  { length: REACH.short.longestStep + 1 },
  (_, step): Encoding => ({ name: 'separators', reader: () => (chunk) => readColumn(chunk, 0, step) }),
);

/**
 * The next probe where just one column changes over three steps. A word shows four columns, so with longer steps that
 * one may be out of sight. Zeros are padding, or wide text; spaces are indentation.
 */
function nextProbe(text: Text, from: number, step: number, stride: number): number {
  const shown = 0x01010101 >> (8 * Math.max(0, 4 - step));
  const wantedCounts = step > 4 ? 0b11 : 0b10;
  for (let at = from, last = text.length - 4 * step; at <= last; at = (at + stride) | 0) {
    const word = text.wordAt(at);
    const changes =
      (word ^ text.wordAt((at + step) | 0)) |
      (word ^ text.wordAt((at + step + step) | 0)) |
      (word ^ text.wordAt((at + step + step + step) | 0));
    const columns = ((((changes & 0x7f7f7f7f) + 0x7f7f7f7f) | changes) >> 7) & shown;
    if (((wantedCounts >> (Math.imul(columns, 0x01010101) >> 24)) & 1) === 0 || word === 0) continue;
    if (step > 4 || text.wordAt(at + step) !== SPACES || text.wordAt(at + step + step) !== SPACES) return at;
  }
  return -1;
}

const isConstant = (text: Buffer, at: number, step: number): boolean =>
  text[at] === text[at + step] && text[at] === text[at + 2 * step] && text[at] === text[at + 3 * step];

export function decodeInterleaved(classified: Text, decoded: Excerpts): void {
  const text = classified.bytes;
  const { leastCharacters, longestStep } = text.length <= SHORT_TEXT ? REACH.short : REACH.long;
  for (let step = 2; step <= longestStep && (leastCharacters - 1) * step < text.length; step++) {
    // Any run that is long enough holds a probe and the four steps that it reads.
    const stride = (leastCharacters - 5) * step;
    let doneTo = 0;
    for (
      let probe = nextProbe(classified, 0, step, stride);
      probe >= 0;
      probe = nextProbe(classified, probe + stride, step, stride)
    ) {
      let model = probe;
      while (model < probe + step && isConstant(text, model, step)) model++;
      if (model === probe + step) continue;
      let start = model;
      while (start - step >= doneTo && isSeparated(text, start - step, model, step)) start -= step;
      if (columnEnd(text, start, step) - start <= (leastCharacters - 1) * step) continue;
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
      probe = Math.max(probe, used - stride);
    }
  }
}

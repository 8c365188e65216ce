// The encoding of mail (RFC 2045, 6.7): `=3D` is a byte, and `=` at a line's end joins it to the next.
import { byteClass, digitValues, LINE_FEED, RETURN, runStart } from '../text/bytes.js';
import type { Encoding } from './decoder.js';
import type { Excerpts } from './excerpts.js';
import { BYTES, commitBytes, OFFSETS } from './locate.js';

/** `=` is too common to look at each, so only a text with one of these is searched. */
export const QUOTED_PRINTABLE_HINTS = ['=\r\n', '=3D', 'quoted-printable'];

const EQUALS = 0x3d;
const LINE = { least: 40, most: 76 };
const PLAIN_STRETCH = 200;
const WITHIN_LINE = byteClass(/[^\n]/);
const DIGITS = digitValues('0123456789ABCDEF');

function softBreakLength(text: Buffer, at: number): number {
  // An encoder writes no `=` as it is, but a heading's underline does.
  if (text[at] !== EQUALS || text[at - 1] === EQUALS) return 0;
  const lineFeed = at + (text[at + 1] === RETURN ? 2 : 1);
  return text[lineFeed] === LINE_FEED ? lineFeed + 1 - at : 0;
}

/** Reads lines until some in a row have no escape. Leaves the bytes in `BYTES`, and where each is spelled in `OFFSETS`. */
function readLines(text: Buffer, start: number): { length: number; end: number } {
  let length = 0;
  let at = start;
  for (let lastEscape = start; at < text.length && (text[at] !== LINE_FEED || at - lastEscape < PLAIN_STRETCH); ) {
    const isEscape = text[at] === EQUALS && at + 2 < text.length && (DIGITS[text[at + 1]] | DIGITS[text[at + 2]]) >= 0;
    const skipped = softBreakLength(text, at);
    if (isEscape || skipped > 0) lastEscape = at;
    OFFSETS[length] = at;
    if (skipped === 0) BYTES[length++] = isEscape ? DIGITS[text[at + 1]] * 16 + DIGITS[text[at + 2]] : text[at];
    at += skipped || (isEscape ? 3 : 1);
  }
  return { length, end: at };
}

const QUOTED_PRINTABLE: Encoding = {
  name: 'quoted-printable',
  reader: () => (chunk) => {
    const { length, end } = readLines(chunk, 0);
    return { bytes: Buffer.from(BYTES.subarray(0, length)), used: end };
  },
};

export function decodeQuotedPrintable(text: Buffer, decoded: Excerpts): void {
  for (let at = text.indexOf(EQUALS), next = 0; at >= 0; at = text.indexOf(EQUALS, next)) {
    next = at + 1;
    const isBreak = softBreakLength(text, at) > 0;
    if (!isBreak && (text[at + 1] !== 0x33 || text[at + 2] !== 0x44)) continue;
    const start = runStart(text, at, Math.max(0, at - LINE.most - 1), WITHIN_LINE);
    if (at - start > LINE.most || (isBreak && at - start < LINE.least)) continue;
    const { length, end } = readLines(text, start);
    commitBytes(decoded, length, { start, end }, QUOTED_PRINTABLE);
    next = end;
  }
}

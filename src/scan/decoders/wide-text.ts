// UTF-16 and UTF-32, of either byte order: ASCII with zeros in between.

import { foldCharacter, INVISIBLE } from '../text/escapes.js';
import type { Text } from '../text/text.js';
import type { Encoding } from './decoder.js';
import type { Excerpts } from './excerpts.js';
import { addReadings } from './readings.js';

const LEAST_CHARACTERS = 8;

function wideEncoding(name: string): Encoding {
  return {
    name,
    reader: () => (chunk) => ({ bytes: Buffer.from(chunk.filter((byte) => byte !== 0)), used: chunk.length }),
  };
}

const UTF16 = wideEncoding('UTF-16');
const UTF32 = wideEncoding('UTF-32');

function isUnit(text: Buffer, at: number, width: number): boolean {
  if (at < 0 || at + width > text.length || text[at] === 0 || text[at + 1] !== 0) return false;
  return width === 2 || (text[at + 2] | text[at + 3]) === 0;
}

function isInvisibleUnit(text: Buffer, at: number): boolean {
  return at + 1 < text.length && text[at + 1] >= 0x20 && foldCharacter(text[at] | (text[at + 1] << 8)) === INVISIBLE;
}

function nextZero(text: Buffer, from: number): number {
  return from + 1 >= text.length || text[from] === 0 ? from : text[from + 1] === 0 ? from + 1 : text.indexOf(0, from);
}

export function decodeWideText({ bytes: text }: Text, decoded: Excerpts): void {
  const size = text.length;
  let doneTo = 0;
  for (let probe = text.indexOf(0); probe >= 0 && probe < size; probe = nextZero(text, probe + LEAST_CHARACTERS)) {
    let start = probe - 1;
    while (start < probe + 3 && !isUnit(text, start, 2)) start++;
    const width = isUnit(text, start, 4) ? 4 : 2;
    if (!isUnit(text, start, width) || !(isUnit(text, start + width, width) || isInvisibleUnit(text, start + width)))
      continue;
    while (start - width >= doneTo && (isUnit(text, start - width, width) || isInvisibleUnit(text, start - width)))
      start -= width;
    let end = start;
    while (isUnit(text, end, width) || isInvisibleUnit(text, end)) end += width;
    // In big-endian text no zero follows the last character.
    const mayBeBigEndian = end < size && text[end] !== 0;
    if (mayBeBigEndian) end++;
    if (end - start >= LEAST_CHARACTERS * width - 1) {
      const output = decoded.reserve((end - start) / width + 1);
      let length = decoded.length;
      for (let at = start; at < end; at += width) if (at + 1 === end || text[at + 1] === 0) output[length++] = text[at];
      const count = length - decoded.length;
      const breaks = mayBeBigEndian ? [{ at: count - 1, start: end - 1, end: end - 1, isWrap: false }] : [];
      if (count > 0) addReadings(decoded, decoded.commit(length, start, end, width === 2 ? UTF16 : UTF32), breaks);
    }
    doneTo = end;
    probe = Math.max(probe, end - LEAST_CHARACTERS + 1);
  }
}

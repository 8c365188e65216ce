// Binary data written with escapes, such as `%1f%8b` or `\x1f\x8b`. Unlike text, it must be unescaped exactly once.
import {
  AMPERSAND,
  BACKSLASH,
  CODE_POINT,
  foldCharacter,
  INCOMPLETE,
  INVISIBLE,
  PERCENT,
  readEscape,
} from '../text/escapes.js';
import type { Encoding } from './decoder.js';

/** In a "binary string" each byte is a character, and UTF-8 spells the upper half with this byte or the next. */
const LATIN1 = 0xc2;

function escapedBytes(name: string, opener: number, terminator: number): Encoding {
  const isText = opener === BACKSLASH || opener === LATIN1;
  const read = (chunk: Buffer): { bytes: Buffer; used: number } => {
    const bytes = Buffer.allocUnsafe(chunk.length);
    let length = 0;
    let used = 0;
    while (used < chunk.length && chunk[used] !== terminator) {
      if (isText && (chunk[used] & ~1) === LATIN1 && (chunk[used + 1] & 0xc0) === 0x80) {
        bytes[length++] = (chunk[used] << 6) | (chunk[used + 1] & 0x3f);
        used += 2;
        continue;
      }
      if (opener === LATIN1 && chunk[used] >= 0x80) break;
      let end = used + 1;
      let value = chunk[used] === opener ? INCOMPLETE : chunk[used];
      while (value === INCOMPLETE && end < chunk.length) value = readEscape(chunk, used, ++end);
      if (value >= CODE_POINT + 256) value = foldCharacter(value - CODE_POINT);
      if (opener === PERCENT && chunk[used] === 0x2b) value = 0x20;
      if (value !== INVISIBLE) bytes[length++] = value < 0 ? opener : value % CODE_POINT;
      used = value < 0 && value !== INVISIBLE ? used + 1 : end;
    }
    return { bytes: bytes.subarray(0, length), used };
  };
  return { name, readsEscapes: true, reader: () => read };
}

const BY_OPENER = new Map([
  [PERCENT, escapedBytes('percent', PERCENT, AMPERSAND)],
  [BACKSLASH, escapedBytes('escapes', BACKSLASH, 0x0a)],
  [AMPERSAND, escapedBytes('HTML entities', AMPERSAND, 0x3c)],
  [0xe2, escapedBytes('zero-width characters', 0xe2, 0x0a)],
  [LATIN1, escapedBytes('Latin-1', LATIN1, -1)],
]);

/** The kind of the first escape in a container's opening bytes. A `%` that opens none would be decoded for ever. */
export function escapedBytesAt(raw: Buffer, offset: number): Encoding | undefined {
  for (let at = offset; at < offset + 4; at++) {
    const encoding = BY_OPENER.get(raw[at]);
    const head = raw.subarray(offset, at + 12);
    const { bytes, used } = encoding?.reader()(head) ?? { bytes: head, used: 0 };
    if (bytes.length < used) return encoding;
  }
  return undefined;
}

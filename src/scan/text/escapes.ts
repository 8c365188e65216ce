// The escape forms: backslash, percent, HTML and a terminal's colours, and the Unicode characters that hide or imitate ASCII.
import { ALNUM, byteClass, DIGIT, HEX_VALUE, runStart } from './bytes.js';

export const BACKSLASH = 0x5c;
export const PERCENT = 0x25;
export const AMPERSAND = 0x26;
export const ESCAPE = 0x1b;
// biome-ignore lint/suspicious/noControlCharactersInRegex: it opens a terminal's sequences
export const OPENS_ESCAPE = byteClass(/[\\%&\x1b\xc2\xcd\xe2\xef\xf3]/);

export const INCOMPLETE = -1;
export const NO_ESCAPE = -2;
export const INVISIBLE = -3;
/** Added to a code point, to tell it from a byte. */
export const CODE_POINT = 0x1000000;

/** What a backslash and this one byte stand for, or 0. */
export const SHORT_ESCAPES = new Uint8Array(256);
for (const mark of '"\'\\/_-.+=$!#*@:`') SHORT_ESCAPES[mark.charCodeAt(0)] = mark.charCodeAt(0);
for (const [letter, byte] of Object.entries({ n: 10, r: 13, t: 9, b: 8, f: 12 })) {
  SHORT_ESCAPES[letter.charCodeAt(0)] = byte;
}

const ENTITIES = new Map(
  Object.entries({
    amp: '&',
    lt: '<',
    gt: '>',
    quot: '"',
    apos: "'",
    lowbar: '_',
    UnderBar: '_',
    sol: '/',
    bsol: '\\',
    plus: '+',
    equals: '=',
    period: '.',
    colon: ':',
    commat: '@',
    hyphen: '-',
    dash: '-',
    num: '#',
    percnt: '%',
    semi: ';',
    nbsp: ' ',
    NewLine: '\n',
    shy: '\xad',
    zwj: '\u200d',
    zwnj: '\u200c',
    ZeroWidthSpace: '\u200b',
  }),
);

/** Reads bytes[start, end) as one escape: a byte, CODE_POINT plus a character, INCOMPLETE or NO_ESCAPE. */
export function readEscape(bytes: Buffer, start: number, end: number): number {
  if (end - start < 2) return INCOMPLETE;
  switch (bytes[start]) {
    case BACKSLASH:
      return readBackslash(bytes, start + 1, end);
    case PERCENT:
      return bytes[start + 1] === 0x75 ? readUnit(bytes, start + 2, end, 4) : readNumber(bytes, start + 1, end, 2, 16);
    case AMPERSAND:
      return readEntity(bytes, start + 1, end);
    case ESCAPE:
      return readColour(bytes, start + 1, end);
    default:
      return readDisguise(bytes, start, end);
  }
}

function readBackslash(bytes: Buffer, start: number, end: number): number {
  const first = bytes[start];
  if (SHORT_ESCAPES[first] !== 0) return SHORT_ESCAPES[first];
  if (first === 0x75) return readUnit(bytes, start + 1, end, 4);
  if (first === 0x55) return readUnit(bytes, start + 1, end, 8);
  if (first === 0x78) return readNumber(bytes, start + 1, end, 2, 16);
  return first >= 0x30 && first <= 0x33 ? readNumber(bytes, start, end, 3, 8) : NO_ESCAPE;
}

function readNumber(bytes: Buffer, start: number, end: number, digits: number, base: number): number {
  let value = 0;
  for (let at = start; at < end; at++) {
    const digit = HEX_VALUE[bytes[at]];
    if (digit < 0 || digit >= base) return NO_ESCAPE;
    value = value * base + digit;
  }
  return end - start < digits ? INCOMPLETE : value;
}

function readUnit(bytes: Buffer, start: number, end: number, digits: number, base = 16): number {
  const value = readNumber(bytes, start, end, digits, base);
  return value < 0 ? value : value > 0x10ffff ? NO_ESCAPE : CODE_POINT + value;
}

function readEntity(bytes: Buffer, start: number, end: number): number {
  const last = bytes[end - 1];
  if (last !== 0x3b) return end - start < 16 && (ALNUM[last] === 1 || last === 0x23) ? INCOMPLETE : NO_ESCAPE;
  if (bytes[start] !== 0x23) {
    const named = ENTITIES.get(bytes.toString('latin1', start, end - 1));
    return named === undefined ? NO_ESCAPE : CODE_POINT + named.charCodeAt(0);
  }
  const hex = (bytes[start + 1] | 0x20) === 0x78;
  const first = start + (hex ? 2 : 1);
  return first < end - 1 ? readUnit(bytes, first, end - 1, 1, hex ? 16 : 10) : NO_ESCAPE;
}

const ZERO_WIDTH_SPACE = 0x200b;

/** ECMA-48's SGR, and the EL that grep adds. Parameters are short, so no number can hide in them. */
function readColour(bytes: Buffer, start: number, end: number): number {
  const last = bytes[end - 1];
  if (end - start === 1) return last === 0x5b ? INCOMPLETE : NO_ESCAPE;
  if (last === 0x6d || last === 0x4b) return CODE_POINT + ZERO_WIDTH_SPACE;
  const isParameter = last === 0x3b || (DIGIT[last] === 1 && runStart(bytes, end, start, DIGIT) >= end - 3);
  return isParameter && end - start < 40 ? INCOMPLETE : NO_ESCAPE;
}

function readDisguise(bytes: Buffer, start: number, end: number): number {
  if ((bytes[end - 1] & 0xc0) !== 0x80) return NO_ESCAPE;
  const length = bytes[start] >= 0xf0 ? 4 : bytes[start] >= 0xe0 ? 3 : 2;
  if (end - start < length) return INCOMPLETE;
  let code = bytes[start] & (0x7f >> length);
  for (let at = start + 1; at < end; at++) code = (code << 6) | (bytes[at] & 0x3f);
  return foldCharacter(code) >= CODE_POINT ? NO_ESCAPE : CODE_POINT + code;
}

/** The byte that a character imitates, INVISIBLE, or CODE_POINT plus the character itself. */
export function foldCharacter(code: number): number {
  if (code < 0xa0) return code;
  if (code === 0xa0 || code === 0x2009 || code === 0x202f) return 0x20;
  if (code >= 0x2010 && code <= 0x2013) return 0x2d;
  if (code === 0x2018 || code === 0x2019) return 0x27;
  if (code === 0x201c || code === 0x201d) return 0x22;
  if (code >= 0xff01 && code <= 0xff5e) return code - 0xfee0; // full-width forms
  if (code >= 0xe0020 && code <= 0xe007e) return code - 0xe0000; // tag characters
  const invisible =
    code === 0xad ||
    code === 0x34f ||
    code === 0xfeff ||
    (code >= 0x200b && code <= 0x200f) ||
    (code >= 0x202a && code <= 0x202e) ||
    (code >= 0x2060 && code <= 0x2069) ||
    (code >= 0xfe00 && code <= 0xfe0f);
  return invisible ? INVISIBLE : CODE_POINT + code;
}

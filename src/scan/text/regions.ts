// The stretches of text that `within` rules run on: their values have no literal to look for.
import { BASE64 } from '../decoders/radix.js';
import { byteClass, LINE_FEED, RETURN, runEnd, runStart } from './bytes.js';
import { findWordRuns } from './seed-words.js';
import type { Stretches } from './stretches.js';
import { Kind, lowestBit, type Text } from './text.js';

export type RegionFinder = (text: Text, into: Stretches, tally: { effort: number }) => void;

const LEAST_CHARACTERS = 9;

/** Where nine set bits in a row begin. */
function nineInARow(bits: number): number {
  let starts = bits & (bits >>> 1);
  starts &= starts >>> 2;
  return starts & (starts >>> 4) & (bits >>> 8);
}

/** The start of the next nine bytes of a number with a digit among them, or -1. */
function nextNine(text: Text, from: number): number {
  const { number, digit } = Kind;
  let wanted = -1 << (from & 7);
  for (let at = from & ~7, end = text.length | 0; at < end; at = (at + 24) | 0) {
    const starts = nineInARow(text.block(number, at)) & ~nineInARow(~text.block(digit, at)) & wanted;
    if (starts !== 0) return at + lowestBit(starts);
    wanted = -1;
  }
  return -1;
}

function findNumbers(text: Text, into: Stretches): void {
  const { alnum, number } = Kind;
  for (let inside = nextNine(text, 0), next = 0; inside >= 0; inside = nextNine(text, next)) {
    let start = text.runStart(number, inside);
    let end = text.runEnd(number, inside);
    next = end;
    while (text.byte(start) === 0x20) start++;
    // What runs into a lower-case word, as in hashes and UUIDs, has no clean edge there.
    if (text.bits(alnum, start - 1) & 1) start = text.runEnd(alnum, start);
    if (start < end && text.bits(alnum, end) & 1) end = text.runStart(alnum, end);
    next = Math.max(next, start);
    if (text.count(alnum, start, end) >= LEAST_CHARACTERS && text.count(Kind.digit, start, end) >= 2)
      into.add(start, end);
  }
}

const ADDRESS_PART = byteClass(/[\w.+%-]/);

function findAddresses({ bytes }: Text, into: Stretches): void {
  for (let at = bytes.indexOf(0x40); at >= 0; at = bytes.indexOf(0x40, at + 1)) {
    const start = runStart(bytes, at, Math.max(0, at - 64), ADDRESS_PART);
    const end = start < at ? runEnd(bytes, at + 1, Math.min(bytes.length, at + 128), ADDRESS_PART) : at;
    if (end - at > 4) into.add(start, end);
  }
}

const LINK_PART = byteClass(/(?!["'])[!-\xff]/);
const USER_PART = byteClass(/(?!["':/])[!-\xff]/);
const SCHEME_PART = byteClass(/[\w+]/);
const COLON = 0x3a;
const SLASH = 0x2f;

/** Of a text's many links, few have an `@`, and a `:` before their path. */
function findLogins({ bytes }: Text, into: Stretches): void {
  for (let at = bytes.indexOf(0x40), end = 0; at >= 0; at = bytes.indexOf(0x40, end)) {
    let colon = runStart(bytes, at, end, LINK_PART);
    end = at + 1;
    for (; colon < at; colon++) {
      if (bytes[colon] !== COLON || bytes[colon + 1] !== SLASH || bytes[colon + 2] !== SLASH) continue;
      if (bytes[runEnd(bytes, colon + 3, bytes.length, USER_PART)] !== COLON) continue;
      end = runEnd(bytes, at, bytes.length, LINK_PART);
      into.add(runStart(bytes, colon, Math.max(0, colon - 64), SCHEME_PART), end);
      break;
    }
  }
}

const TOKEN_JOINT = byteClass(/[_.-]/);
const BASE64_MARK = byteClass(/[+/=]/);
const TOKEN_LENGTHS = { least: 48, most: 128 };

/** Any 48 bytes cover one of these stretches of 24. One of dashes alone is a ruled line. */
function nextFullStretch(text: Text, from: number): number {
  const { encoded, alnum } = Kind;
  for (let at = (from + 7) & ~7, end = text.length | 0; at < end; at = (at + 24) | 0)
    if (~text.block(encoded, at) << 8 === 0 && text.block(alnum, at) << 8 !== 0) return at;
  return -1;
}

/** The end of the lines that follow a line of base64 at its own usual width, as far as `limit`. */
function lastOfWrappedLines({ bytes }: Text, lineFeed: number, limit: number): number {
  const lineBreak = bytes[lineFeed - 1] === RETURN ? 2 : 1;
  const width = lineFeed - bytes.lastIndexOf(LINE_FEED, lineFeed - 1);
  let last = lineFeed;
  if (BASE64.lineWidths.includes(width - lineBreak))
    while (last + width < limit && bytes.indexOf(LINE_FEED, last + 1) === last + width) last += width;
  return last;
}

function findTokens(text: Text, into: Stretches): void {
  const { bytes } = text;
  let lineFeed = -1;
  let dataEnd = -1;
  for (let at = nextFullStretch(text, 0), end = 0; at >= 0; at = nextFullStretch(text, Math.max(at + 1, end - 15))) {
    let start = text.runStart(Kind.alnum, at + 8);
    while (start > 0 && at - start < TOKEN_LENGTHS.most && TOKEN_JOINT[bytes[start - 1]] === 1)
      start = text.runStart(Kind.alnum, start - 1);
    end = text.runEnd(Kind.alnum, at + 8);
    while (end - start <= TOKEN_LENGTHS.most && TOKEN_JOINT[text.byte(end)] === 1)
      end = text.runEnd(Kind.alnum, end + 1);
    const isData =
      end - start > TOKEN_LENGTHS.most || BASE64_MARK[text.byte(end)] === 1 || (start > 0 && bytes[start - 1] === 0x2b);
    if (isData) {
      if (lineFeed < end) lineFeed = bytes.indexOf(LINE_FEED, end);
      if (lineFeed < 0) lineFeed = text.length;
      if (dataEnd <= end) dataEnd = text.runEnd(Kind.encoded, end);
      if (lineFeed < dataEnd) lineFeed = lastOfWrappedLines(text, lineFeed, dataEnd);
      end = Math.min(lineFeed, dataEnd);
    } else if (end - start >= TOKEN_LENGTHS.least) into.add(start, end);
  }
}

export const REGIONS = {
  numbers: findNumbers,
  addresses: findAddresses,
  logins: findLogins,
  tokens: findTokens,
  words: findWordRuns,
} satisfies Record<string, RegionFinder>;

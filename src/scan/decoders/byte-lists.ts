// Bytes written as separate numbers: `67 68`, `0x67, 0x68`, `[103, 104]`, and the dumps of xxd, od and hexdump.
import { isZlibHeader } from '../containers/zlib.js';
import { ALNUM, byteClass, DIGIT, HEX_VALUE, LINE_FEED, runEnd } from '../text/bytes.js';
import { countBits, fifteenInARow, Kind, lowestBit, LIST_SEPARATOR as SEPARATOR, type Text } from '../text/text.js';
import type { Encoding, Lead } from './decoder.js';
import type { Excerpts } from './excerpts.js';
import { type Break, BYTES, commitBytes, OFFSETS } from './locate.js';
import { addReadings } from './readings.js';

const LEAST_BYTES = 11;
const LEAST_CHARACTERS = 28;
/** A bit for each of its characters. */
const SHORTEST_LIST = (1 << (2 * LEAST_BYTES - 1)) - 1;
const LONGEST_GAP = 24;
const TEXT_COLUMN = 22;
/** In bytes, of a dump or an array in source code. */
const WIDEST_LINE = 16;
const WITHIN_VALUE = byteClass(/[^\n"']/);

interface Progress {
  /** Of the output. */
  length: number;
  /** Where the last number that was read ends. */
  end: number;
  /** Digits in the list's first number, or 0 before that. */
  width: number;
  /** Where a line or a string ends, unless each number has its own. */
  breaks: Break[];
  /** Of the output, where a dump's last line begins; -1 for a plain list. */
  lineStart: number;
}

class ByteList implements Encoding {
  constructor(
    readonly name: string,
    private readonly base: number,
    private readonly leastDigits: number,
    private readonly mostDigits: number,
  ) {}

  reader(): ReturnType<Encoding['reader']> {
    let widthSoFar = 0;
    return (chunk) => {
      const bytes = Buffer.allocUnsafe(chunk.length);
      const { length, end, width } = this.read(chunk, runEnd(chunk, 0, chunk.length, SEPARATOR), bytes, widthSoFar);
      widthSoFar = width;
      // A chunk ends with a line, whose last column may be text.
      return { bytes: bytes.subarray(0, length), used: length > 0 && chunk.length - end < 24 ? chunk.length : end };
    };
  }

  /** Spares `read` most numbers of a table. `longest` is of the words that the shortest list would take in. */
  mayBeginWith(first: number, digits: number, longest: number): boolean {
    if (digits < this.leastDigits || longest > this.mostDigits) return false;
    if (this.base === 16) return digits % 2 === 0 && longest <= digits;
    return this.base !== 8 || first === 0x30 || (digits === 3 && first < 0x34);
  }

  /** Reads numbers from `start` for as long as they fit. */
  read(text: Buffer, start: number, output: Buffer, widthSoFar: number): Progress {
    const size = text.length;
    let length = 0;
    let end = start;
    let lineStart = -1;
    let width = widthSoFar;
    let gap = 0;
    let unitStart = start;
    const breaks: Break[] = [];
    for (let at = start; at < size; ) {
      const next = this.base === 2 && text[at + 8] !== 0x3a ? at : afterOffsetColumn(text, at);
      if (next > at) lineStart = length;
      const digits = text[next] === 0x30 && this.isPrefix(text[next + 1]) ? next + 2 : next;
      const wordEnd = runEnd(text, digits, Math.min(size, digits + 18), ALNUM);
      // `0x670x68` has no separator but the prefix.
      const numberEnd = digits > next && this.base === 16 && text[digits + 3] === 0x78 ? digits + 2 : wordEnd;
      const sameWidth =
        this.base !== 16 || width <= 2
          ? width === 0 || this.base !== 16 || numberEnd - digits <= 2
          : numberEnd - digits <= width;
      const written = sameWidth ? this.write(text, digits, numberEnd, output, length, width) : 0;
      if (written > 0) {
        width ||= numberEnd - digits;
        // A dump's line repeats its bytes as text, so it is all or nothing.
        if (lineStart < 0 || lineStart === length) unitStart = next;
        for (let index = length; index < length + written; index++) OFFSETS[index] = unitStart;
        length += written;
        end = numberEnd;
        at = runEnd(text, end, Math.min(size, end + LONGEST_GAP), SEPARATOR);
        const lastGap = gap;
        gap = ((at - end) << 8) | text[end];
        if (gap !== lastGap && runEnd(text, end, at, WITHIN_VALUE) < at) {
          const isWrap = length - (breaks.at(-1)?.at ?? 0) <= WIDEST_LINE;
          breaks.push({ at: length, start: end, end: at, isWrap });
        }
      }
      if (written > 0 && (lineStart < 0 || length - lineStart < 16)) continue;
      at = lineStart < 0 || length === lineStart ? -1 : nextDumpLine(text, end);
      if (at < 0) break;
    }
    return { length, end, width, breaks, lineStart };
  }

  private isPrefix(byte: number): boolean {
    return (byte | 0x20) === (this.base === 16 ? 0x78 : this.base === 8 ? 0x6f : this.base === 2 ? 0x62 : 0);
  }

  private write(text: Buffer, start: number, end: number, output: Buffer, to: number, width: number): number {
    const digits = end - start;
    const perByte = this.base === 16 && digits > 1 ? 2 : digits;
    if (digits < (width > 0 ? 1 : this.leastDigits) || digits > this.mostDigits || digits % perByte !== 0) return 0;
    let length = to;
    for (let first = start; first < end; first += perByte) {
      let value = 0;
      for (let at = first; at < first + perByte; at++) {
        const digit = HEX_VALUE[text[at]];
        if (digit < 0 || digit >= this.base) return 0;
        value = value * this.base + digit;
      }
      if (value > 255) return 0;
      output[length++] = value;
    }
    return length - to;
  }
}

/**
 * The rest of a dump's line repeats its bytes as text, in which a `\n` has become a line feed by now. So of the lines
 * that seem to begin within that column, the last is the real one.
 */
function nextDumpLine(text: Buffer, from: number): number {
  let found = -1;
  for (let at = from + 1; at <= Math.min(text.length, from + (found < 0 ? 80 : TEXT_COLUMN)); at++)
    if (text[at - 1] === LINE_FEED && afterOffsetColumn(text, at) > at) found = at;
  return found;
}

/** Passes over the column that shows a line's bytes as text, if one follows. */
function afterTextColumn(text: Buffer, from: number, line: Buffer): number {
  const column = line.toString('latin1').replace(/[^ -~]/g, '.');
  const at = text.toString('latin1', from, from + 80).indexOf(column);
  return at < 0 ? from : from + at + column.length;
}

/** Passes over the address that begins a line of a dump, if one stands here. */
function afterOffsetColumn(text: Buffer, at: number): number {
  if (text[at] !== 0x30 || text[at + 1] !== 0x30 || (at > 0 && ALNUM[text[at - 1]] === 1)) return at;
  const end = runEnd(text, at, Math.min(text.length, at + 9), ALNUM);
  if (end - at < 6 || end - at > 8) return at;
  const next = runEnd(text, end, Math.min(text.length, end + 4), SEPARATOR);
  const nextWidth = runEnd(text, next, Math.min(text.length, next + 9), ALNUM) - next;
  return text[end] === 0x3a || (text[end] === 0x20 && nextWidth > 0 && nextWidth < 6) ? next : at;
}

const LISTS = [
  new ByteList('hex', 16, 2, 16),
  new ByteList('decimal', 10, 2, 3),
  new ByteList('octal', 8, 3, 5),
  new ByteList('binary', 2, 6, 8),
];

/** The middle of the next 32 bytes that could be part of a list: half of them if dense with digits, else all. */
function nextDenseStretch(text: Text, from: number): number {
  const { digit, list } = Kind;
  for (let at = (from - 1) & ~15, end = (text.length - 16) | 0; at < end; at = (at + 16) | 0) {
    const digits = text.block(digit, at);
    if ((digits & (digits - 1)) === 0) continue;
    const parts = text.block(list, at);
    if (parts !== -1 && countBits(digits) < 9) continue;
    if ((fifteenInARow(parts & (parts >>> 1)) & ~1) !== 0) return at + 16;
  }
  return -1;
}

/** Enough short words, or enough characters in neighbouring words of one width. */
function mayBeList(text: Text, start: number, end: number): boolean {
  const { alnum } = Kind;
  let short = 0;
  let width = 0;
  let alike = 0;
  for (let at = start; at < end; ) {
    const gap = lowestBit(text.bits(alnum, at) | (1 << 24));
    at += gap;
    if (gap === 24 || at >= end) continue;
    const isUuid = text.isUuidAt(at);
    const word = isUuid ? 36 : Math.min(end, text.runEnd(alnum, at)) - at;
    // Fractions are long, and no list goes on past one.
    if (word > 8) short = 0;
    alike = word === width ? alike + word : word;
    if (word <= 5 ? ++short >= LEAST_BYTES : word > 40 && text.byte(at + 5) === 0x78) return true;
    if (alike >= 16 && alike > word && !isUuid) return true;
    width = word;
    at += word;
  }
  return false;
}

function longestRun(bits: number): number {
  let length = 0;
  for (let rest = bits; rest !== 0; rest &= rest >> 1) length++;
  return length;
}

/** Returns where the list ends; `at` where there is none. */
function decodeList(list: ByteList, text: Buffer, at: number, decoded: Excerpts, leads: Lead[]): number {
  const { length, end, lineStart, breaks } = list.read(text, at, BYTES, 0);
  if (length < LEAST_BYTES) return end;
  const echoed = lineStart < 0 ? end : afterTextColumn(text, end, BYTES.subarray(lineStart, length));
  addReadings(decoded, commitBytes(decoded, length, { start: at, end: echoed }, list), breaks);
  if (isZlibHeader(BYTES.readUInt16BE())) leads.push({ at, from: at, encoding: list });
  return end;
}

export function decodeByteLists(classified: Text, decoded: Excerpts, leads: Lead[]): void {
  const text = classified.bytes;
  const doneTo = [0, 0, 0, 0];
  for (
    let middle = nextDenseStretch(classified, 0), end = 0;
    middle >= 0;
    middle = nextDenseStretch(classified, end + 1)
  ) {
    const start = classified.runStart(Kind.list, middle);
    end = classified.runEnd(Kind.list, middle);
    if (end - start < LEAST_CHARACTERS || !mayBeList(classified, start, end)) continue;
    for (let at = start; at <= end - LEAST_BYTES * 2; ) {
      at = runEnd(text, at, end, SEPARATOR);
      const wordEnd = classified.runEnd(Kind.alnum, at + 1);
      const digits = wordEnd - at;
      const isPrefixOrAddress = text[at] === 0x30 && digits > 1 && (digits > 5 || DIGIT[text[at + 1]] === 0);
      const longest = longestRun(classified.bits(Kind.alnum, at) & SHORTEST_LIST);
      for (let index = 0; index < LISTS.length; index++)
        if (at >= doneTo[index] && (isPrefixOrAddress || LISTS[index].mayBeginWith(text[at], digits, longest)))
          doneTo[index] = decodeList(LISTS[index], text, at, decoded, leads);
      at = wordEnd;
    }
  }
}

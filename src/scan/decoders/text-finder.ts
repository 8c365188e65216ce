// Finds and decodes text in one radix encoding.
import { isZlibHeader } from '../containers/zlib.js';
import { ALNUM, byteClass, LINE_FEED, RETURN, runEnd } from '../text/bytes.js';
import type { Lead } from './decoder.js';
import { type Excerpts, FENCE } from './excerpts.js';
import { type Break, byLines } from './locate.js';
import { BASE64, BLANK, type Radix } from './radix.js';
import { addReadings } from './readings.js';

/** The shortest value worth decoding is a social security number. */
const LEAST_BYTES = 11;
/** So many characters that could encode ASCII are worth trying to decode. */
export const PROMISE = 15;
const LONGEST_GAP = 24;
const LEAST_LINE = 16;
const BEYOND_CHANCE = 64;
// biome-ignore lint/suspicious/noControlCharactersInRegex: NUL is half of UTF-16 text
export const TEXT = byteClass(/[\x00\t\n\v\f\r\x1b -~]/);

const BASE64_VALUES = BASE64.values;
const TEXT_BYTES = [...Array(128).keys()].filter((byte) => TEXT[byte] === 1);

export class TextFinder {
  /** For each character, the places in a promising stretch where it can stand if the stretch encodes text. */
  readonly places = new Int32Array(256);

  constructor(readonly radix: Radix) {
    const { bits, group, values } = radix;
    const byValue = new Int32Array(1 << bits);
    for (let place = 0; place < group; place++) {
      let repeated = 0;
      for (let later = place; later < PROMISE; later += group) repeated |= 1 << later;
      for (const value of possibleValues(bits, place)) byValue[value] |= repeated;
    }
    for (let byte = 0; byte < 128; byte++) if (values[byte] >= 0) this.places[byte] = byValue[values[byte]];
  }

  /** Decodes the text whose first promising stretch ends at `last`. Returns where the text ends, or 0. */
  decodeUpTo(text: Buffer, last: number, runStart: number, decoded: Excerpts): number {
    const first = this.back(text, last + 1, PROMISE, runStart);
    // The text may begin in the group before.
    const early = this.back(text, first, this.radix.group, runStart);
    const from = early < 0 ? first : early;
    const to = this.decode(text, from, first, decoded);
    return to > from ? to : 0;
  }

  /** Text of any script, and zlib, are looked for only where a value can begin. Returns where the text ends, or 0. */
  searchHead(text: Buffer, head: number, decoded: Excerpts, leads: Lead[]): number {
    const two = this.firstBytes(text, head);
    if (isZlibHeader(two)) leads.push({ at: head, from: head, encoding: this.radix });
    const first = (two >> 8) & 0xff;
    const beginsText =
      TEXT[first] === 1
        ? TEXT[two & 0xff] === 1 || (two & 0xff) >= 0xc2
        : first >= 0xfe || (first >= 0xc2 && (two & 0xc0) === 0x80);
    const end = beginsText ? this.decode(text, head, head, decoded) : head;
    return end > head ? end : 0;
  }

  /** Capitals and digits, read at the wrong alignment, often give a short text that ends in the middle of the run. */
  isBeyondChance(text: Buffer, start: number, end: number): boolean {
    return end - start >= BEYOND_CHANCE || (end > start && !(this.radix.values[text[end]] >= 0));
  }

  private firstBytes(text: Buffer, start: number): number {
    const { values, bits } = this.radix;
    let held = 0;
    let count = 0;
    for (let at = start; count < 16; count += bits) held = (held << bits) | values[text[at++]];
    return held >> (count - 16);
  }

  /** The offset so many characters before `from`, not counting line breaks; -1 past `floor`. */
  private back(text: Buffer, from: number, characters: number, floor: number): number {
    let at = from;
    for (let left = characters; left > 0; at--) {
      if (at <= floor) return -1;
      if (text[at - 1] > RETURN) left--;
    }
    return at;
  }

  /** Decodes for as long as text comes out, across wrapping. Returns where it stopped, or `start` for too little. */
  private decode(text: Buffer, start: number, textFrom: number, decoded: Excerpts): number {
    const { values, bits } = this.radix;
    let output = decoded.reserve(64);
    let length = decoded.length;
    let held = 0;
    let count = 0;
    let continuations = 0;
    let segment = start;
    const breaks: Break[] = [];
    let at = start;
    for (; at < text.length; at++) {
      if (bits === 6 && count === 0 && length - decoded.length > LEAST_BYTES && continuations === 0) {
        const groups = decodeAsciiGroups(text, at, output, length);
        at += groups * 4;
        length += groups * 3;
      }
      const value = values[text[at]];
      if (value < 0) {
        const next = this.nextSegment(text, at, at - segment);
        const isWrap = next >= 0 && this.isWrap(text, segment, at, next);
        breaks.push({ at: length - decoded.length, start: at, end: Math.max(at, next), splitsByte: count > 0, isWrap });
        segment = next;
        if (segment < 0) break;
        at = segment - 1;
        continue;
      }
      held = ((held << bits) | value) & 0xffff;
      count += bits;
      if (count < 8) continue;
      count -= 8;
      let byte = (held >> count) & 0xff;
      if (continuations > 0 && (byte & 0xc0) === 0x80) continuations--;
      else if (TEXT[byte] === 1) continuations = 0;
      else if (continuations === 0 && byte >= 0xc2 && byte <= 0xf4)
        continuations = byte >= 0xf0 ? 3 : byte >= 0xe0 ? 2 : 1;
      else {
        // A byte-order mark of UTF-16, or whatever precedes the text, is passed over.
        if (at >= textFrom + (byte >= 0xfe ? 4 : 0)) break;
        continuations = 0;
        byte = LINE_FEED;
      }
      if (length + FENCE.length >= output.length) output = grown(decoded, length);
      output[length++] = byte;
    }
    // A word that merely follows the run is not part of it; text at the start of a further line of data is.
    const lastLine = breaks.length > 0 ? decoded.length + breaks[breaks.length - 1].at : -1;
    const endsSoon = at < text.length && lastLine >= 0 && length - lastLine < 8;
    // Other text may begin on that line, too.
    const doneTo = endsSoon ? breaks[breaks.length - 1].start : at;
    if (endsSoon && (output[lastLine] < 0x20 || !this.isFullLine(text, segment))) {
      length = lastLine;
      at = doneTo;
    }
    if (length - decoded.length < LEAST_BYTES) return start;
    const locate = breaks.length > 0 ? byLines(breaks, length - decoded.length, { start, end: at }) : undefined;
    addReadings(decoded, decoded.commit(length, start, at, this.radix, locate), breaks);
    return doneTo;
  }

  /** Of a line that was read from `start`, which may be its middle. */
  private isWrap(text: Buffer, start: number, end: number, next: number): boolean {
    const isWhole = start === 0 || this.radix.values[text[start - 1]] < 0;
    return (
      text[end] <= RETURN &&
      runEnd(text, end, next, BLANK) === next &&
      (!isWhole || this.radix.lineWidths.includes(end - start))
    );
  }

  private isFullLine(text: Buffer, start: number): boolean {
    let end = start;
    while (end < start + LEAST_LINE && this.radix.values[text[end]] >= 0) end++;
    return end === start + LEAST_LINE;
  }

  /** Where the run goes on after a line break, or after the quotes, dots or indentation that wrap a long one. */
  private nextSegment(text: Buffer, gap: number, segmentLength: number): number {
    const breaksLine = text[gap] === LINE_FEED || text[gap] === RETURN;
    if (text[gap] === 0x3d || (!breaksLine && segmentLength < LEAST_LINE)) return -1;
    const limit = Math.min(text.length, gap + LONGEST_GAP);
    for (let at = gap + 1; at < limit; at++) {
      const joinsStrings = text[at] === 0x2b && text[at - 1] === 0x20;
      if (this.radix.values[text[at]] >= 0 && !joinsStrings) return at;
      if (ALNUM[text[at]] === 1 || text[at] === 0x3d) break;
    }
    return -1;
  }
}

/** Most of a long text in base64, a whole group at a time. It leaves a character and some room. Returns how many. */
function decodeAsciiGroups(text: Buffer, start: number, output: Buffer, to: number): number {
  const most = Math.min((text.length - start - 1) >> 2, ((output.length - to - FENCE.length - 1) / 3) | 0);
  let groups = 0;
  for (let at = start, length = to; groups < most; groups++, at += 4, length += 3) {
    const three =
      (BASE64_VALUES[text[at]] << 18) |
      (BASE64_VALUES[text[at + 1]] << 12) |
      (BASE64_VALUES[text[at + 2]] << 6) |
      BASE64_VALUES[text[at + 3]];
    if (three < 0 || (TEXT[three >> 16] & TEXT[(three >> 8) & 0xff] & TEXT[three & 0xff]) === 0) break;
    output[length] = three >> 16;
    output[length + 1] = three >> 8;
    output[length + 2] = three;
  }
  return groups;
}

function grown(decoded: Excerpts, writtenTo: number): Buffer {
  const before = decoded.bytes;
  const larger = decoded.reserve(before.length);
  before.copy(larger, decoded.length, decoded.length, writtenTo);
  return larger;
}

/** The values that a character can have at one place of a group, given that all bytes are text. */
function possibleValues(bits: number, place: number): number[] {
  const offset = (place * bits) % 8;
  const inFirst = Math.min(bits, 8 - offset);
  const inSecond = bits - inFirst;
  // Only a byte's top bit rules much out, so a character that begins after it can be anything.
  const tops = (count: number): number[] => [...new Set(TEXT_BYTES.map((byte) => byte >> (8 - count)))];
  const firsts = offset === 0 ? tops(inFirst) : [...Array(1 << inFirst).keys()];
  return (inSecond === 0 ? [0] : tops(inSecond)).flatMap((second) =>
    firsts.map((first) => (first << inSecond) | second),
  );
}

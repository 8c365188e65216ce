import { isAscii } from 'node:buffer';
import { LIMITS } from '../limits.js';
import { byteClass, fillForPairs } from './bytes.js';
import {
  AMPERSAND,
  BACKSLASH,
  CODE_POINT,
  ESCAPE,
  foldCharacter,
  INCOMPLETE,
  INVISIBLE,
  NO_ESCAPE,
  OPENS_ESCAPE,
  PERCENT,
  readEscape,
  SHORT_ESCAPES,
} from './escapes.js';
import { load, MEMORY } from './memory.js';
import { lowestBit } from './text.js';
import { isLowSurrogate, joinSurrogates, SURROGATE_BYTES, writeCharacter } from './utf8.js';

/** For two bytes: 1 if the first opens an escape, 2 if the second does. */
const PAIR_OPENS = new Uint8Array(65_536);
fillForPairs(
  PAIR_OPENS,
  (byte) => OPENS_ESCAPE[byte],
  (first, second) => first | (second << 1),
);

/** For an opener, then the byte after it: `a && b`, `n % 2` and binary data are far more common than escapes. */
const CAN_FOLLOW = new Uint8Array(65_536);
const FOLLOWERS = new Map([
  [BACKSLASH, byteClass(/[!-~\xc2\xcd\xe2\xef\xf3]/)],
  [PERCENT, byteClass(/[\dA-Fa-fu\\%&\xc2\xcd\xe2\xef\xf3]/)],
  [ESCAPE, byteClass(/[[\\%&]/)],
  [AMPERSAND, byteClass(/[A-Za-z#\\%\xc2\xcd\xe2\xef\xf3]/)],
]);
const ASCII_OPENERS = [...FOLLOWERS.keys()];
const CONTINUES_DISGUISE = byteClass(/[\x80\x81\x8b\x8f\x9c\xa0\xad\xb8\xbb-\xbd\\%&]/);
for (let byte = 0; byte < 256; byte++)
  if (OPENS_ESCAPE[byte] === 1) CAN_FOLLOW.set(FOLLOWERS.get(byte) ?? CONTINUES_DISGUISE, byte << 8);

const OUTPUT = Buffer.from(MEMORY);
const VIEW = new DataView(MEMORY);
/** The original lies this far ahead of the output, which therefore never overtakes it. */
const LEAD = 16;
const MARKS = new Int32Array(LIMITS.textBytes + 2);
const NO_MARKS = new Int32Array();
/** For a backslash and the byte after it. `\\` may open another escape, so it is not among them. */
const SIMPLE = SHORT_ESCAPES.with(BACKSLASH, 0);

const WIDTH_AFTER_BACKSLASH = new Uint8Array(256).with(0x75, 6).with(0x78, 4);

/**
 * Text with its escapes resolved, and the way back to the original offsets.
 * Escapes are recognised at the tail of the output, so one pass resolves any nesting: `%2541`, `\\n`, `&amp;#65;`.
 */
export class Unescaped {
  /** The next text overwrites it. */
  readonly text: Buffer;
  /** Pairs, one for each escape: where it ends in `text`, and where in the original. See `keepMarks`. */
  marks: Int32Array;
  /** Pairs of indexes, from and to, around the marks of all but the commonest escapes. */
  readonly rareMarks: number[] = [];
  private markCount = 0;
  private length = 0;
  /** Where the escapes that are still open begin, innermost last. */
  private readonly open: number[] = [];
  /** For each of those, how many escapes were resolved to give its first byte. */
  private readonly depths: number[] = [];

  constructor(private readonly raw: Buffer) {
    if (ASCII_OPENERS.some((opener) => raw.includes(opener)) || !isAscii(raw)) this.resolve();
    this.text = this.markCount === 0 ? raw : OUTPUT.subarray(0, this.length);
    this.marks = this.markCount === 0 ? NO_MARKS : MARKS.subarray(0, this.markCount);
  }

  /** Otherwise the next text overwrites them too. */
  keepMarks(): void {
    this.marks = this.marks.slice();
  }

  originalOffset(offset: number): number {
    const { marks } = this;
    let low = 0;
    for (let high = marks.length / 2; low < high; ) {
      const middle = (low + high) >> 1;
      if (marks[middle * 2] <= offset) low = middle + 1;
      else high = middle;
    }
    return low === 0 ? offset : marks[low * 2 - 1] + offset - marks[low * 2 - 2];
  }

  /** Unlike `originalOffset`, it stays before anything invisible that follows a plain byte. */
  originalEnd(end: number): number {
    const last = this.originalOffset(end - 1);
    const [byte, next] = [this.raw[last], this.raw[last + 1]];
    return OPENS_ESCAPE[byte] === 0 && OPENS_ESCAPE[next] === 1 ? last + 1 : this.originalOffset(end);
  }

  private resolve(): void {
    const { raw, open, rareMarks } = this;
    load(raw, LEAD);
    for (let at = 0; at < raw.length; ) {
      at = this.copySimple(at, raw.length - 9);
      const before = this.markCount;
      at = this.copyNumeric(at);
      do this.append(raw[at], ++at);
      while (open.length > 0 && at < raw.length);
      if (this.markCount === before) continue;
      if (rareMarks.at(-1) === before) rareMarks[rareMarks.length - 1] = this.markCount;
      else rareMarks.push(before, this.markCount);
    }
  }

  /** Copies plain text and the commonest escapes. It stops at any other, or soon after `last`. */
  private copySimple(from: number, last: number): number {
    let length = this.length | 0;
    let count = this.markCount | 0;
    let at = from;
    while (at < last) {
      const low = VIEW.getInt32((at + LEAD) | 0, true);
      const high = VIEW.getInt32((at + LEAD + 4) | 0, true);
      VIEW.setInt32(length, low, true);
      VIEW.setInt32((length + 4) | 0, high, true);
      const opens =
        PAIR_OPENS[low & 0xffff] |
        (PAIR_OPENS[low >>> 16] << 2) |
        (PAIR_OPENS[high & 0xffff] << 4) |
        (PAIR_OPENS[high >>> 16] << 6);
      if (opens === 0) {
        at = (at + 8) | 0;
        length = (length + 8) | 0;
        continue;
      }
      const plain = lowestBit(opens);
      at = (at + plain) | 0;
      length = (length + plain) | 0;
      const pair = VIEW.getUint16((at + LEAD) | 0);
      if (pair >> 8 === 0x5c && SIMPLE[pair & 0xff] !== 0) {
        OUTPUT[length++] = SIMPLE[pair & 0xff];
        at = (at + 2) | 0;
        MARKS[count++] = length;
        MARKS[count++] = at;
      } else if (CAN_FOLLOW[pair] === 0) {
        at++;
        length++;
      } else break;
    }
    this.length = length;
    this.markCount = count;
    return at;
  }

  /** Resolves `%41`, `\x41` and `\u8a9e` in a row, up to one whose result could be part of another escape. */
  private copyNumeric(from: number): number {
    const { raw } = this;
    let at = from;
    while (at + 6 < raw.length) {
      const width = raw[at] === PERCENT ? 3 : raw[at] === BACKSLASH ? WIDTH_AFTER_BACKSLASH[raw[at + 1]] : 0;
      const read = width > 0 ? readEscape(raw, at, at + width) : NO_ESCAPE;
      const result = read >= CODE_POINT ? foldCharacter(read - CODE_POINT) : read;
      if (result < 0 || (result < CODE_POINT ? OPENS_ESCAPE[result] === 1 : isLowSurrogate(result - CODE_POINT))) break;
      if (result < CODE_POINT) OUTPUT[this.length++] = result;
      else this.length = writeCharacter(OUTPUT, this.length, result - CODE_POINT);
      at += width;
      MARKS[this.markCount++] = this.length;
      MARKS[this.markCount++] = at;
    }
    return at;
  }

  private append(first: number, rawEnd: number): void {
    const { open, depths } = this;
    for (let byte = first, depth = 0; ; ) {
      OUTPUT[this.length++] = byte;
      const top = open.length - 1;
      // In `\u005c\u006e` the second backslash is of an outer layer, so it opens an escape of its own.
      const continues = top >= 0 && (byte !== BACKSLASH || depth >= depths[top]);
      const read = continues ? readEscape(OUTPUT, open[top], this.length) : NO_ESCAPE;
      const pair = read >= CODE_POINT ? joinSurrogates(OUTPUT, open[top], read - CODE_POINT) : 0;
      const result = read >= CODE_POINT ? foldCharacter(pair || read - CODE_POINT) : read;
      if (result === INCOMPLETE) return;
      if (result === NO_ESCAPE) {
        if (OPENS_ESCAPE[byte] === 1) depths[open.push(this.length - 1) - 1] = depth;
        else while (open.length > 0) open.pop();
        return;
      }
      const start = pair ? open[top] - SURROGATE_BYTES : open[top];
      open.pop();
      while (this.markCount > 0 && MARKS[this.markCount - 2] > start) this.markCount -= 2;
      this.length = start;
      if (result >= CODE_POINT) {
        this.length = writeCharacter(OUTPUT, start, result - CODE_POINT);
        while (open.length > 0) open.pop();
      }
      const finished = result === INVISIBLE || result >= CODE_POINT;
      MARKS[this.markCount++] = finished ? this.length : start + 1;
      MARKS[this.markCount++] = rawEnd;
      if (finished) return;
      byte = result;
      depth = depths[top] + 1;
    }
  }
}

import { isAscii } from 'node:buffer';
import { byteClass, fillForPairs, viewOf } from './bytes.js';
import {
  AMPERSAND,
  BACKSLASH,
  CODE_POINT,
  INCOMPLETE,
  INVISIBLE,
  NO_ESCAPE,
  OPENS_ESCAPE,
  PERCENT,
  readEscape,
  SHORT_ESCAPES,
} from './escapes.js';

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
  [AMPERSAND, byteClass(/[A-Za-z#\\%\xc2\xcd\xe2\xef\xf3]/)],
]);
const CONTINUES_DISGUISE = byteClass(/[\x80\x81\x8f\xa0\xad\xb8\xbb-\xbd\\%&]/);
for (let byte = 0; byte < 256; byte++)
  if (OPENS_ESCAPE[byte] === 1) CAN_FOLLOW.set(FOLLOWERS.get(byte) ?? CONTINUES_DISGUISE, byte << 8);

/** Memory that one text after another is unescaped into. */
export class Workspace {
  output: Buffer = Buffer.alloc(0);
  marks = new Int32Array(0);
}

/**
 * Text with its escapes resolved, and the way back to the original offsets.
 * Escapes are recognised at the tail of the output, so one pass resolves any nesting: `%2541`, `\\n`, `&amp;#65;`.
 */
export class Unescaped {
  readonly text: Buffer;
  /** Pairs, one for each escape: where it ends in `text`, and where in the original. */
  readonly marks: Int32Array;
  markCount = 0;
  private readonly output: Buffer;
  private length = 0;
  /** Where the escapes that are still open begin, innermost last. */
  private readonly open: number[] = [];
  private afterNumericEscape = false;

  constructor(
    private readonly raw: Buffer,
    space = new Workspace(),
  ) {
    const isPlain = !raw.includes(BACKSLASH) && !raw.includes(PERCENT) && !raw.includes(AMPERSAND) && isAscii(raw);
    if (!isPlain && space.output.length < raw.length + 4) {
      space.output = Buffer.allocUnsafe(raw.length + 4);
      space.marks = new Int32Array(raw.length + 4);
    }
    this.output = space.output;
    this.marks = space.marks;
    if (!isPlain) this.resolve();
    this.text = this.markCount === 0 ? raw : this.output.subarray(0, this.length);
  }

  originalOffset(offset: number): number {
    const { marks } = this;
    let low = 0;
    for (let high = this.markCount / 2; low < high; ) {
      const middle = (low + high) >> 1;
      if (marks[middle * 2] <= offset) low = middle + 1;
      else high = middle;
    }
    return low === 0 ? offset : marks[low * 2 - 1] + offset - marks[low * 2 - 2];
  }

  private resolve(): void {
    const { raw, output, marks, open } = this;
    const view = viewOf(raw);
    const written = viewOf(output);
    const size = raw.length;
    const last = size - 9;
    let length = 0;
    let at = 0;
    let count = 0;
    while (at < size) {
      for (; at <= last; at += 8, length += 8) {
        const low = view.getInt32(at, true);
        const high = view.getInt32(at + 4, true);
        written.setInt32(length, low, true);
        written.setInt32(length + 4, high, true);
        const opens =
          PAIR_OPENS[low & 0xffff] |
          (PAIR_OPENS[low >>> 16] << 2) |
          (PAIR_OPENS[high & 0xffff] << 4) |
          (PAIR_OPENS[high >>> 16] << 6);
        if (opens === 0) continue;
        const plain = 31 - Math.clz32(opens & -opens);
        at += plain;
        length += plain;
        break;
      }
      const byte = raw[at++];
      const short = byte === BACKSLASH && at < size ? SHORT_ESCAPES[raw[at]] : 0;
      if (short !== 0 && short !== BACKSLASH) {
        output[length++] = short;
        marks[count++] = length;
        marks[count++] = ++at;
        continue;
      }
      output[length++] = byte;
      if (at === size || CAN_FOLLOW[(byte << 8) | raw[at]] === 0) continue;
      this.afterNumericEscape = false;
      open.push(length - 1);
      this.length = length;
      this.markCount = count;
      while (open.length > 0 && at < size) this.append(raw[at], ++at);
      length = this.length;
      count = this.markCount;
    }
    this.length = length;
    this.markCount = count;
  }

  private append(first: number, rawEnd: number): void {
    const { output, open, marks } = this;
    // In `\u005c\u006e` the second backslash opens an escape of its own.
    let nested =
      first === BACKSLASH && this.afterNumericEscape && (this.raw[rawEnd] === 0x75 || this.raw[rawEnd] === 0x78);
    for (let byte = first; ; ) {
      output[this.length++] = byte;
      const start = open.length > 0 ? open[open.length - 1] : -1;
      const result = start < 0 || nested ? NO_ESCAPE : readEscape(output, start, this.length);
      if (result === INCOMPLETE) return;
      if (result === NO_ESCAPE) {
        if (OPENS_ESCAPE[byte] === 1) open.push(this.length - 1);
        else while (open.length > 0) open.pop();
        return;
      }
      this.afterNumericEscape = output[start] === BACKSLASH && this.length - start > 2;
      nested = result === BACKSLASH && this.afterNumericEscape;
      open.pop();
      while (this.markCount > 0 && marks[this.markCount - 2] > start) this.markCount -= 2;
      this.length = start;
      if (result >= CODE_POINT) {
        this.length += output.write(String.fromCodePoint(result - CODE_POINT), start);
        open.length = 0;
      }
      const finished = result === INVISIBLE || result >= CODE_POINT;
      marks[this.markCount++] = finished ? this.length : start + 1;
      marks[this.markCount++] = rawEnd;
      if (finished) return;
      byte = result;
    }
  }
}

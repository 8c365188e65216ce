import { LINE_FEED } from '../text/bytes.js';
import type { Span } from '../types.js';
import type { Encoding } from './decoder.js';

export interface Excerpt {
  /** Where it lies among the excerpts. */
  at: Span;
  /** What it was made from. */
  from: Span;
  encoding: Encoding;
  /** Needed where the original is uneven. */
  locate?: Locate;
}

/** From an offset in an excerpt to one in the original, rounded down (-1) or up (1). */
export type Locate = (inside: number, direction: number) => number;

const NONE = Buffer.alloc(0);
/** So that two excerpts do not decode as one: `!` ends a list of bytes, and `=` a wrapped run. */
export const FENCE = [LINE_FEED, 0x21, 0x3d];

/** All that was decoded from a text, in one buffer, so that it costs one scan. */
export class Excerpts {
  bytes: Buffer = NONE;
  length = 0;
  private readonly all: Excerpt[] = [];

  /** Makes room for a writer, which fills `bytes` from `length` on and then calls `commit`. */
  reserve(room: number): Buffer {
    if (this.length + room + FENCE.length > this.bytes.length) {
      const larger = Buffer.allocUnsafe(Math.max(this.bytes.length * 2, this.length + room + 256));
      this.bytes.copy(larger, 0, 0, this.length);
      this.bytes = larger;
    }
    return this.bytes;
  }

  commit(writtenTo: number, start: number, end: number, encoding: Encoding, locate?: Locate): Excerpt {
    const excerpt = { at: { start: this.length, end: writtenTo }, from: { start, end }, encoding, locate };
    this.all.push(excerpt);
    this.length = writtenTo;
    for (const byte of FENCE) this.bytes[this.length++] = byte;
    return excerpt;
  }

  /** Adds a part of an excerpt again. */
  repeat({ at, encoding, locate }: Excerpt, { start, end }: Span, from: Span): void {
    this.reserve(end - start).copyWithin(this.length, at.start + start, at.start + end);
    this.commit(
      this.length + end - start,
      from.start,
      from.end,
      encoding,
      locate && ((inside, direction) => locate(start + inside, direction)),
    );
  }

  get text(): Buffer {
    return this.bytes.subarray(0, this.length);
  }

  at(offset: number): Excerpt {
    const { all } = this;
    let low = 0;
    for (let high = all.length - 1; low < high; ) {
      const middle = (low + high + 1) >> 1;
      if (all[middle].at.start <= offset) low = middle;
      else high = middle - 1;
    }
    return all[low];
  }

  /** The stretch of the original behind a span, rounded outwards. */
  origin({ start, end }: Span): Span {
    const first = this.at(start);
    return { start: project(start, first, -1), end: project(end, end <= first.at.end ? first : this.at(end - 1), 1) };
  }
}

function project(offset: number, { at, from, locate }: Excerpt, direction: number): number {
  const inside = offset - at.start;
  if (!locate) return evenly(inside, at.end - at.start, from, direction);
  return Math.max(from.start, Math.min(from.end, locate(inside, direction)));
}

/** For `length` bytes that are spread evenly over `from`. */
export function evenly(inside: number, length: number, from: Span, direction: number): number {
  if (from.end - from.start === length) return Math.min(from.end, from.start + inside);
  const scale = (from.end - from.start) / length;
  return Math.max(from.start, Math.min(from.end, Math.round(from.start + inside * scale + direction * 2)));
}

import type { Span } from '../types.js';
import { LINE_FEED } from './bytes.js';

export interface Excerpt<Tag> {
  /** Where it lies among the excerpts. */
  at: Span;
  /** What it was made from. */
  from: Span;
  tag: Tag;
}

const NONE = Buffer.alloc(0);

/** Many small stretches gathered into one text, a line each, so that they cost one scan and not one each. */
export class Excerpts<Tag> {
  bytes: Buffer = NONE;
  length = 0;
  /** Three numbers for each excerpt: where it begins here, and the start and end of what it was made from. */
  private readonly places: number[] = [];
  private readonly tags: Tag[] = [];

  /** `indent` puts a space after each line feed, so that two excerpts do not read as one wrapped run. */
  constructor(private readonly indent: 0 | 1 = 0) {}

  /** Makes room for a writer, which fills `bytes` from `length` on and then calls `commit`. */
  reserve(room: number): Buffer {
    if (this.length + room + 2 > this.bytes.length) {
      const larger = Buffer.allocUnsafe(Math.max(this.bytes.length * 2, this.length + room + 256));
      this.bytes.copy(larger, 0, 0, this.length);
      this.bytes = larger;
    }
    return this.bytes;
  }

  commit(writtenTo: number, start: number, end: number, tag: Tag): void {
    this.places.push(this.length, start, end);
    this.tags.push(tag);
    this.bytes[writtenTo] = LINE_FEED;
    this.bytes[writtenTo + 1] = 0x20;
    this.length = writtenTo + 1 + this.indent;
  }

  copy(text: Buffer, start: number, end: number, tag: Tag): void {
    const bytes = this.reserve(end - start);
    let to = this.length;
    for (let at = start; at < end; at++) bytes[to++] = text[at];
    this.commit(to, start, end, tag);
  }

  get text(): Buffer {
    return this.bytes.subarray(0, this.length);
  }

  at(offset: number): Excerpt<Tag> {
    const { places } = this;
    let low = 0;
    for (let high = this.tags.length - 1; low < high; ) {
      const middle = (low + high + 1) >> 1;
      if (places[middle * 3] <= offset) low = middle;
      else high = middle - 1;
    }
    return {
      at: { start: places[low * 3], end: (places.at(low * 3 + 3) ?? this.length) - 1 - this.indent },
      from: { start: places[low * 3 + 1], end: places[low * 3 + 2] },
      tag: this.tags[low],
    };
  }

  /** The stretch of the original behind a span, in proportion and rounded outwards. */
  origin({ start, end }: Span): Span {
    return { start: this.project(start, this.at(start), -1), end: this.project(end, this.at(end - 1), 1) };
  }

  private project(offset: number, { at, from }: Excerpt<Tag>, direction: number): number {
    const scale = (from.end - from.start) / (at.end - at.start);
    const slack = scale === 1 ? 0 : direction * 2;
    return Math.max(from.start, Math.min(from.end, Math.round(from.start + (offset - at.start) * scale + slack)));
  }
}

import { LIMITS } from '../limits.js';
import type { Span } from '../types.js';
import { LINE_FEED } from './bytes.js';
import type { Text } from './text.js';

/** Two addresses can share their bytes, and each stretch gets a line feed. Unused pages cost nothing. */
const MEMORY = new ArrayBuffer(3 * LIMITS.textBytes);
const BYTES = Buffer.from(MEMORY);
const VIEW = new DataView(MEMORY);

/** Many small parts of a text, a line each, so that they cost one search. Only the newest can be read. */
export class Stretches {
  length = 0;
  /** Pairs: where a stretch begins among the others, and in the text. */
  private readonly starts: number[] = [];
  private cursor = 0;

  constructor(private readonly text: Text) {}

  add(start: number, end: number): void {
    const { text, length } = this;
    this.starts.push(length, start);
    for (let at = 0; at < end - start; at += 4) VIEW.setInt32(length + at, text.wordAt(start + at), true);
    BYTES[length + end - start] = LINE_FEED;
    this.length = length + end - start + 1;
  }

  get bytes(): Buffer {
    return BYTES.subarray(0, this.length);
  }

  origin({ start, end }: Span): Span {
    return { start: this.offsetOf(start), end: this.offsetOf(end - 1) + 1 };
  }

  /** Quick for an offset near the last that was asked for. */
  private offsetOf(offset: number): number {
    const { starts } = this;
    while (starts[this.cursor] > offset) this.cursor -= 2;
    while (this.cursor + 2 < starts.length && starts[this.cursor + 2] <= offset) this.cursor += 2;
    return starts[this.cursor + 1] + offset - starts[this.cursor];
  }
}

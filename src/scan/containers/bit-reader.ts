import { KIB } from '../limits.js';
import type { Source } from '../source.js';

/** Reads a source a few bits at a time, the highest first. */
export class BitReader {
  /** Reading fails at about this offset. */
  limit = Number.POSITIVE_INFINITY;
  private chunk: Buffer = Buffer.alloc(0);
  private used = 0;
  private held = 0;
  private heldCount = 0;

  constructor(
    private readonly source: Source,
    private chunkStart: number,
  ) {}

  /** Of the first byte that has not been touched. */
  get offset(): number {
    return this.chunkStart + this.used;
  }

  /** Up to 32 bits; null skips to the next whole byte. */
  readonly read = (count: number | null): number => {
    if (count === null) return this.read(this.heldCount);
    if (count > 24) return (this.read(count - 16) << 16) | this.read(16);
    for (; this.heldCount < count; this.heldCount += 8) {
      if (this.used === this.chunk.length) this.nextChunk();
      this.held = (this.held << 8) | this.chunk[this.used++];
    }
    this.heldCount -= count;
    return (this.held >>> this.heldCount) & ((1 << count) - 1);
  };

  private nextChunk(): void {
    this.chunkStart = this.offset;
    this.used = 0;
    this.chunk = this.source.read(this.chunkStart, 16 * KIB);
    if (this.chunk.length === 0 || this.chunkStart >= this.limit) throw new Error('it is cut short');
  }
}

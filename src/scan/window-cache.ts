import { KIB, MIB } from './limits.js';
import type { TextResult } from './text/result.js';
import type { TextScanner } from './text/text-scanner.js';

const LEAST_WORTH_KEEPING = 2 * KIB;
const HALF = 16 * MIB;
/** What a match is reckoned to take of the heap. */
const MATCH_BYTES = 256;

export interface Scanned {
  result: TextResult;
  /** The caller's own verdict on these bytes, if it has left one. */
  flagged: boolean | undefined;
}

interface Kept extends Scanned {
  start: number;
  end: number;
}

/** One block of memory, filled from its start: a buffer for each window would keep the garbage collector busy. */
class Generation {
  readonly memory = Buffer.allocUnsafeSlow(HALF);
  readonly windows = new Map<number, Kept>();
  used = 0;

  /** The key only finds a candidate; a hit is equal byte for byte. */
  find(key: number, bytes: Buffer): Kept | undefined {
    const kept = this.windows.get(key);
    return kept && bytes.equals(this.memory.subarray(kept.start, kept.end)) ? kept : undefined;
  }
}

/** Results of windows seen before. When the newer half is full, what only the older one holds is forgotten. */
export class WindowCache {
  private newer = new Generation();
  private older = new Generation();

  constructor(private readonly scanner: TextScanner) {}

  scan(bytes: Buffer): Scanned {
    if (bytes.length < LEAST_WORTH_KEEPING) return { result: this.scanner.scan(bytes), flagged: undefined };
    const key = keyOf(bytes);
    return this.newer.find(key, bytes) ?? this.keep(key, bytes, this.older.find(key, bytes));
  }

  private keep(key: number, bytes: Buffer, earlier: Scanned | undefined): Kept {
    const result = earlier?.result ?? this.scanner.scan(bytes);
    const count = result.matches.length + result.leads.length + result.lists.length;
    if (this.newer.used + bytes.length > HALF) {
      [this.newer, this.older] = [this.older, this.newer];
      this.newer.windows.clear();
      this.newer.used = 0;
    }
    const { memory, windows, used } = this.newer;
    const kept = { result, flagged: earlier?.flagged, start: used, end: used + bytes.length };
    memory.set(bytes, used);
    windows.set(key, kept);
    this.newer.used = kept.end + MATCH_BYTES * count;
    return kept;
  }
}

function keyOf(bytes: Buffer): number {
  let key = bytes.length;
  // Few samples, as each is a miss of the processor's cache.
  for (let sample = 1; sample <= 8; sample++) {
    const at = ((bytes.length - 4) >> 3) * sample;
    key = Math.imul(key ^ bytes[at] ^ (bytes[at + 1] << 8) ^ (bytes[at + 2] << 16), 0x9e3779b1 | 0) >>> 2;
  }
  return key;
}

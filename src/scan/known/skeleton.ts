// A skeleton is a text's letters and digits alone, without case: what separators and `tr a-z A-Z` leave unchanged.
import { LIMITS } from '../limits.js';
import { ALNUM, fillForPairs } from '../text/bytes.js';
import { countBits, Kind, lowestBit, type Text } from '../text/text.js';

/** For a short text of one byte to a character. The class below does the same for long ones. */
export const skeletonOf = (text: string): string => text.replace(/[^A-Za-z0-9]/g, '').toLowerCase();

/** For two bytes: their symbols, packed above a byte that says how many bits they take. */
const PAIR_SYMBOLS = new Int32Array(65_536);
fillForPairs(
  PAIR_SYMBOLS,
  (byte) => ALNUM[byte] * (byte | 0x20),
  (one, other) => (one && other ? (other << 16) | (one << 8) | 16 : one || other ? ((one | other) << 8) | 8 : 0),
);

const MEMORY = new ArrayBuffer(LIMITS.textBytes + 256);
const SYMBOLS = new Uint8Array(MEMORY);
const VIEW = new DataView(MEMORY);

function gather(text: Text): number {
  let length = 0;
  // No helpers: where V8 inlines this loop, it may have no budget left for them.
  for (let index = 0, words = (text.length + 3) >> 2; index < words; index += 2) {
    // Where a store's address is still unknown, some processors hold back all later loads, so these come first.
    const low = text.word(index);
    const high = text.word(index | 1);
    const a = PAIR_SYMBOLS[low & 0xffff];
    const b = PAIR_SYMBOLS[low >>> 16];
    const c = PAIR_SYMBOLS[high & 0xffff];
    const d = PAIR_SYMBOLS[high >>> 16];
    VIEW.setInt32(length, (a >> 8) | ((b >> 8) << a), true);
    length = (length + (((a + b) >> 3) & 7)) | 0;
    VIEW.setInt32(length, (c >> 8) | ((d >> 8) << c), true);
    length = (length + (((c + d) >> 3) & 7)) | 0;
  }
  return length;
}

/** Like texts, skeletons share their memory, so only the newest can be read. */
export class Skeleton {
  readonly length: number;
  /** A place in the text, and how many symbols come before it. */
  private cursor = 0;
  private before = 0;

  constructor(private readonly text: Text) {
    this.length = gather(text);
  }

  symbol(index: number): number {
    return SYMBOLS[index];
  }

  toString(): string {
    return Buffer.from(MEMORY).toString('latin1', 0, this.length);
  }

  /** Four symbols, the first one lowest. */
  wordAt(index: number): number {
    return VIEW.getInt32(index, true);
  }

  /** Where a symbol stands in the text. Quick for one near the last that was asked for. */
  offsetOf(symbol: number): number {
    const symbolsAt = (offset: number): number => this.text.bits(Kind.alnum, offset);
    while (this.before > symbol) {
      this.cursor -= 32;
      this.before -= countBits(symbolsAt(this.cursor));
    }
    for (; this.before + countBits(symbolsAt(this.cursor)) <= symbol; this.cursor += 32)
      this.before += countBits(symbolsAt(this.cursor));
    let bits = symbolsAt(this.cursor);
    for (let skip = symbol - this.before; skip > 0; skip--) bits &= bits - 1;
    return this.cursor + lowestBit(bits);
  }
}

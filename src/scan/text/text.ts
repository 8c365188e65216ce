// One cheap pass classifies every byte. The detectors then look at many bytes at a time, by bit operations.
import { LIMITS } from '../limits.js';
import { ALNUM, byteClass, DIGIT, fillForPairs } from './bytes.js';
import { load, MEMORY, PADDING } from './memory.js';

const BYTES = new Uint8Array(MEMORY);
const WORDS = new Int32Array(MEMORY);
const VIEW = new DataView(MEMORY);
const PLANE = (LIMITS.textBytes + 2 * PADDING) / 8;
const PLANES = new DataView(new ArrayBuffer(6 * PLANE));

/** Each kind has a plane of bits, one for each byte, with zeros before and after the text. */
export const Kind = {
  alnum: 4,
  letter: 4 + PLANE,
  digit: 4 + 2 * PLANE,
  /** Base64 of either alphabet, with line breaks. */
  encoded: 4 + 3 * PLANE,
  /** What a card number, an id or a phone number is written with. */
  number: 4 + 4 * PLANE,
  /** What a list of byte values is written with. */
  list: 4 + 5 * PLANE,
} as const;
const { alnum: ALNUMS, letter: LETTERS, digit: DIGITS, encoded: ENCODED, number: NUMBERS, list: LISTS } = Kind;

export const LIST_SEPARATOR = byteClass(/[\s,:;.|'"=_/$+#*~-]/);
/** The six kinds fit into four lanes of a word, as the middle two mean one thing for alnums and another for the rest. */
const LANES = [
  ALNUM,
  DIGIT.map((digit, byte) => digit | LIST_SEPARATOR[byte]),
  byteClass(/[0-9a-fA-FxXo_+/\r\n-]/),
  byteClass(/[0-9A-Z +()./-]/),
];
const PAIR_LANES = new Int32Array(65_536);
fillForPairs(
  PAIR_LANES,
  (byte) => LANES[0][byte] | (LANES[1][byte] << 8) | (LANES[2][byte] << 16) | (LANES[3][byte] << 24),
  (first, second) => first | (second << 1),
);

/** The letters and digits of a UUID's first 25 characters. */
const UUID_SHAPE = 0b1011110111101111011111111;

/** Only the newest text can be asked about. */
export class Text {
  readonly length: number;

  constructor(readonly bytes: Buffer) {
    this.length = bytes.length;
    load(bytes, 0);
    BYTES.fill(0, bytes.length, bytes.length + PADDING);
    classify(bytes.length + PADDING - 32);
  }

  /** Like the next two, it reads zeros for some way past the end. */
  byte(offset: number): number {
    return BYTES[offset];
  }

  /** Four bytes, the first one lowest. */
  wordAt(offset: number): number {
    return VIEW.getInt32(offset, true);
  }

  /** The same for the offset `4 * index`, and faster. */
  word(index: number): number {
    return WORDS[index];
  }

  /** A bit for each of the 32 bytes from a multiple of 8 on, which may be down to -32. */
  block(kind: number, offset: number): number {
    return PLANES.getInt32((kind + (offset >> 3)) | 0, true);
  }

  /** The same from any offset on, for at least 25 bytes. */
  bits(kind: number, offset: number): number {
    return (this.block(kind, offset) >>> (offset & 7)) | 0;
  }

  runEnd(kind: number, from: number): number {
    let at = from;
    while ((~this.bits(kind, at) & 0xffffff) === 0) at += 24;
    return at + lowestBit(~this.bits(kind, at));
  }

  runStart(kind: number, before: number): number {
    let at = before;
    while (~this.bits(kind, at - 24) << 8 === 0) at -= 24;
    return at - Math.clz32(~this.bits(kind, at - 24) << 8);
  }

  count(kind: number, start: number, end: number): number {
    let count = 0;
    for (let at = start; at < end; at += 24) count += countBits(this.bits(kind, at) << (32 - Math.min(24, end - at)));
    return count;
  }

  /** UUIDs are everywhere in JSON, and look a little like everything. */
  isUuidAt(offset: number): boolean {
    return (
      (this.bits(ALNUMS, offset) & 0x1ffffff) === UUID_SHAPE &&
      (this.bits(ALNUMS, offset + 24) & 0x1fff) === 0xfff &&
      (this.bits(LISTS, offset) & this.bits(LISTS, offset + 12) & 0xffffff) === 0xffffff &&
      BYTES[offset + 8] === 0x2d
    );
  }
}

/** Of eight bytes: a byte of bits for each lane. */
function lanesOf(index: number): number {
  const low = WORDS[index];
  const high = WORDS[index | 1];
  return (
    PAIR_LANES[low & 0xffff] |
    (PAIR_LANES[low >>> 16] << 2) |
    (PAIR_LANES[high & 0xffff] << 4) |
    (PAIR_LANES[high >>> 16] << 6)
  );
}

function classify(length: number): void {
  for (let index = 0; index < length >> 2; index += 8) {
    const a = lanesOf(index);
    const b = lanesOf(index | 2);
    const c = lanesOf(index | 4);
    const d = lanesOf(index | 6);
    // Four words of four lanes are transposed into four lanes of 32 bits.
    const evenLow = (a & 0x00ff00ff) | ((b & 0x00ff00ff) << 8);
    const evenHigh = (c & 0x00ff00ff) | ((d & 0x00ff00ff) << 8);
    const oddLow = ((a >> 8) & 0x00ff00ff) | (b & ~0x00ff00ff);
    const oddHigh = ((c >> 8) & 0x00ff00ff) | (d & ~0x00ff00ff);
    const alnum = (evenLow & 0xffff) | (evenHigh << 16);
    const digitOrSeparator = (oddLow & 0xffff) | (oddHigh << 16);
    const hexOrMark = (evenLow >>> 16) | (evenHigh & ~0xffff);
    const at = index >> 1;
    PLANES.setInt32(ALNUMS + at, alnum, true);
    PLANES.setInt32(LETTERS + at, alnum & ~digitOrSeparator, true);
    PLANES.setInt32(DIGITS + at, alnum & digitOrSeparator, true);
    PLANES.setInt32(ENCODED + at, alnum | hexOrMark, true);
    PLANES.setInt32(NUMBERS + at, (oddLow >>> 16) | (oddHigh & ~0xffff), true);
    PLANES.setInt32(LISTS + at, (alnum & hexOrMark) | (~alnum & digitOrSeparator), true);
  }
}

/** -1 where no bit is set. */
export function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & -bits);
}

/** Where 15 set bits in a row begin. */
export function fifteenInARow(bits: number): number {
  let starts = bits & (bits >>> 1);
  starts &= starts >>> 2;
  starts &= starts >>> 4;
  return starts & (starts >>> 7);
}

export function countBits(bits: number): number {
  const pairs = bits - ((bits >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

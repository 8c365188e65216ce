// Base64, base32, hex and binary: the encodings that spend a fixed number of bits on each character.
import { type ByteClass, byteClass, digitValues, LINE_FEED, RETURN } from '../text/bytes.js';
import type { Encoding } from './decoder.js';

export const BLANK = byteClass(/[ \t\r\n]/);

export class Radix implements Encoding {
  readonly values: Int8Array;
  /** The alphabet, and line breaks. */
  readonly members: ByteClass;
  /** Characters to a whole number of bytes. */
  readonly group: number;

  constructor(
    readonly name: string,
    readonly bits: number,
    readonly alphabets: string[],
    /** Where the usual encoders wrap. */
    readonly lineWidths = [76],
  ) {
    this.values = digitValues(...alphabets);
    this.members = new Uint8Array(256);
    for (const character of Buffer.from(alphabets.join(''))) this.members[character] = 1;
    this.members[LINE_FEED] = this.members[RETURN] = 1;
    this.group = { 4: 2, 6: 4 }[bits] ?? 8;
  }

  /** The characters that `bytes` alone decide, when `shift` other bytes come first; `lead` characters precede them. */
  encode(bytes: Uint8Array, shift: number, alphabet = this.alphabets[0]): { text: string; lead: number } {
    const lead = Math.ceil((shift * 8) / this.bits);
    let text = '';
    let held = 0;
    let count = shift * 8 - lead * this.bits;
    for (let at = 0; at < bytes.length; at++) {
      held = ((held << 8) | bytes[at]) & 0xffff;
      for (count += 8; count >= this.bits; count -= this.bits) {
        text += alphabet[(held >> (count - this.bits)) & ((1 << this.bits) - 1)];
      }
    }
    return { text, lead };
  }

  get shifts(): number[] {
    return Array.from({ length: (this.group * this.bits) / 8 }, (_, shift) => shift);
  }

  reader(): ReturnType<Encoding['reader']> {
    const { values, bits } = this;
    const state = { held: 0, count: 0, wrapped: false };
    return (chunk) => {
      const bytes = Buffer.allocUnsafe(chunk.length);
      let { held, count, wrapped } = state;
      let length = 0;
      let used = 0;
      for (; used < chunk.length; used++) {
        const value = values[chunk[used]];
        if (value < 0) {
          wrapped = chunk[used] === LINE_FEED || chunk[used] === RETURN || (wrapped && BLANK[chunk[used]] === 1);
          if (wrapped) continue;
          break;
        }
        wrapped = false;
        held = ((held << bits) | value) & 0xffff;
        count += bits;
        if (count >= 8) {
          count -= 8;
          bytes[length++] = held >> count;
        }
      }
      Object.assign(state, { held, count, wrapped });
      return { bytes: bytes.subarray(0, length), used };
    };
  }
}

const UPPER = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';
const LOWER = UPPER.toLowerCase();

export const BASE64 = new Radix(
  'base64',
  6,
  [`${UPPER}${LOWER}0123456789+/`, `${UPPER}${LOWER}0123456789-_`],
  [76, 70, 64],
);
export const BASE32 = new Radix('base32', 5, [`${UPPER}234567`]);
export const HEX = new Radix('hex', 4, ['0123456789abcdef', '0123456789ABCDEF'], [60]);
export const RADIXES = [
  BASE64,
  BASE32,
  new Radix('base32', 5, [`${LOWER}234567`]),
  HEX,
  new Radix('binary', 1, ['01']),
];

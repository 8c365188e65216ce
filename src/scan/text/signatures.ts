import { CONTAINERS, containerOf } from '../containers/index.js';
import type { Lead } from '../decoders/decoder.js';
import { BASE64, RADIXES, type Radix } from '../decoders/radix.js';
import { runStart } from './bytes.js';

/** A container's opening bytes as they look in text: plain, or encoded at one alignment. */
export interface Signature {
  literal: Buffer;
  magic: Buffer;
  radix?: Radix;
  /** Bytes, and the characters that spell them, between the start of the group and the magic. */
  shift: number;
  lead: number;
}

/** Text with one of these after each character does not look like ASCII, so it is followed as a container would be. */
const ZERO_WIDTH: Buffer[] = ['\u200b', '\u200c', '\u200d', '\u2060'].map((character) => Buffer.from(character));

/** So far into a run, a header lies in other data. */
const DEEP = 256;

export function containerSignatures(): Signature[] {
  const zeroWidth = ZERO_WIDTH.map((magic) => ({
    literal: Buffer.from(magic.toString('base64')),
    magic,
    radix: BASE64,
    shift: 0,
    lead: 0,
  }));
  return CONTAINERS.flatMap(({ magics }) => magics)
    .flatMap((magic): Signature[] => {
      const signatures = new Map<string, Signature>([['', { literal: magic, magic, shift: 0, lead: 0 }]]);
      for (const radix of RADIXES.filter(({ bits }) => bits > 1)) {
        // Keywords ignore case, so only base64's second alphabet adds anything.
        for (const alphabet of radix === BASE64 ? radix.alphabets : [radix.alphabets[0]]) {
          for (const shift of radix.shifts) {
            const { text, lead } = radix.encode(magic, shift, alphabet);
            signatures.set(`${radix.bits}${text}`, { literal: Buffer.from(text), magic, radix, shift, lead });
          }
        }
      }
      return [...signatures.values()];
    })
    .concat(zeroWidth);
}

/** Confirms a signature that the keyword search found regardless of case. */
export function confirmSignature(
  { literal, magic, radix, shift, lead }: Signature,
  text: Buffer,
  at: number,
): Lead | undefined {
  const from = at - lead;
  if (from < 0) return undefined;
  if (!radix) return magic.every((byte, index) => text[at + index] === byte) ? { at, from } : undefined;
  if (literal.some((character, index) => radix.values[text[at + index]] !== radix.values[character])) return undefined;
  const { bytes } = radix.reader()(text.subarray(from, from + 384 / radix.bits + 32));
  if (ZERO_WIDTH.includes(magic)) {
    const groupsBefore = Math.floor((at - runStart(text, at, Math.max(0, at - 16), radix.members)) / radix.group);
    return bytes.indexOf(magic, 1) === 4 ? { at, from: at - groupsBefore * radix.group, encoding: radix } : undefined;
  }
  const head = bytes.subarray(shift);
  const container = magic.equals(head.subarray(0, magic.length)) ? containerOf(head) : undefined;
  if (!container) return undefined;
  // A lead has all the rest of its run decoded and read again.
  const isChance =
    container.isUsual?.(head) === false && at - runStart(text, at, Math.max(0, at - DEEP), radix.members) === DEEP;
  return isChance ? undefined : { at, from, encoding: radix, skip: shift };
}

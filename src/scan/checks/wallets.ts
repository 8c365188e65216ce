import { hash } from 'node:crypto';
import { BASE58, digitValues } from '../text/bytes.js';

/** Lists of CSS properties and the like use listed words too, but the same few again and again. */
function hasVariedWords(value: string): boolean {
  const words = value.toLowerCase().match(/[a-z]+/g) ?? [];
  const distinctIn = (some: string[]): number => new Set(some).size;
  return distinctIn(words) >= words.length * 0.7 || words.some((_, at) => distinctIn(words.slice(at, at + 12)) >= 10);
}

const BASE58_VALUES = digitValues(BASE58);

function hasBase58Checksum(value: string): boolean {
  let number = 0n;
  for (let at = 0; at < value.length; ) {
    let [part, scale] = [0, 1];
    // Nine digits fit into a double.
    for (const end = Math.min(value.length, at + 9); at < end; scale *= 58)
      part = part * 58 + BASE58_VALUES[value.charCodeAt(at++)];
    number = number * BigInt(scale) + BigInt(part);
  }
  const hex = number.toString(16);
  // A digest as text costs less than one with a buffer of its own.
  const sha256 = (data: string): string => hash('sha256', Buffer.from(data, 'hex'));
  return sha256(sha256(hex.padStart(hex.length + (hex.length % 2), '0').slice(0, -8))).startsWith(hex.slice(-8));
}

export const walletChecks = { 'varied-words': hasVariedWords, base58check: hasBase58Checksum };

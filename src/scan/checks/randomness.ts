// Telling generated text from names and words. Entropy cannot: at 16 characters, both score about the same.
import { wordlist } from '@scure/bip39/wordlists/english.js';

/** A counting sequence is what tests and manuals put in a secret's place. */
export const MADE_UP = /example|a1b2c3d4\b|abcdef|defghi|0123456|1234567/i;

const WORD_PIECE = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g;

/** How often each pair of letters occurs in English, learnt from the one word list at hand. */
let pairCounts: Uint16Array | undefined;

const pairAt = (text: string, at: number): number => ((text.charCodeAt(at) & 31) << 5) | (text.charCodeAt(at + 1) & 31);

function countPairs(): Uint16Array {
  const counts = new Uint16Array(1024);
  const words = wordlist.join(' ');
  for (let at = 0; at < words.length - 1; at++) counts[pairAt(words, at)]++;
  return counts;
}

function isPronounceable(piece: string): boolean {
  pairCounts ??= countPairs();
  let unusual = 0;
  for (let at = 0; at < piece.length - 1; at++) if (pairCounts[pairAt(piece, at)] < 3) unusual++;
  return piece.length >= 3 && unusual <= piece.length / 5;
}

/** True where 12 or more characters hold mostly letters that form no words, in camel case or otherwise. */
export function looksRandom(value: string): boolean {
  const pieces = value.match(WORD_PIECE) ?? [];
  const letters = pieces.join('').length;
  const inWords = pieces.filter(isPronounceable).join('').length;
  return value.length >= 12 && letters >= 6 && inWords < value.length * 0.45;
}

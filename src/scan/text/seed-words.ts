// Wallet seed phrases, after BIP-39: 12 to 24 words of one list, the last bits being a checksum.
import { createHash } from 'node:crypto';
import { wordlist } from '@scure/bip39/wordlists/english.js';
import { byteClass, LETTER, runEnd, runStart } from './bytes.js';
import type { Excerpts } from './excerpts.js';
import { CELL, Kind, lowestBit, type Text } from './text.js';

const BETWEEN_WORDS = byteClass(/[\s\d,.:;)"'|_-]/);
const LONGEST_GAP = 24;
const PHRASE_LENGTHS = [24, 21, 18, 15, 12];
/** In cells. Twelve words all but always cover a probe and the 24 bytes after it. */
const STRIDE = 2;

/** By its first three letters, its last, and its length. */
function slotOf(first: number, length: number): number {
  return Math.imul(((first & 0x1f1f1f) << 5) | length, 0x9e3779b1 | 0) >>> 16;
}

const slotAt = (text: Buffer, start: number, length: number): number =>
  slotOf((text[start] ^ text[start + length - 1]) | (text[start + 1] << 8) | (text[start + 2] << 16), length);

const LISTED = new Uint8Array(1 << 16);
const SPELLED = Buffer.from(wordlist.join(''));
wordlist.reduce((start, { length }) => {
  LISTED[slotAt(SPELLED, start, length)] = 1;
  return start + length;
}, 0);

function isListed(text: Buffer, start: number, end: number): boolean {
  return end - start >= 3 && end - start <= 8 && LISTED[slotAt(text, start, end - start)] === 1;
}

/** The next cell whose first two words are listed, with none too short or too long around them. */
function nextPromisingCell({ bytes, masks, cells }: Text, from: number): number {
  for (let cell = from; cell < cells - 1; cell += STRIDE) {
    const letters = masks[(cell << 2) | Kind.letter] | (masks[(cell << 2) + 4 + Kind.letter] << 16);
    const starts = letters & ~(letters << 1) & 0x1ffffe;
    const three = letters & (letters >>> 1) & (letters >>> 2);
    // A capital inside a word, as in most identifiers, is a "number" byte between letters.
    const capitals = (masks[(cell << 2) | Kind.number] | (masks[(cell << 2) + 4 + Kind.number] << 16)) & letters;
    const camel = capitals & ((letters & ~capitals) << 1) & 0xffffff;
    const misfits =
      (starts & ~three) | (three & (three >>> 3) & (three >>> 6) & 0xffff) | camel | ((starts - 1) >>> 31);
    if (misfits !== 0 || !isListedAt(bytes, cell, letters, starts)) continue;
    const others = starts & (starts - 1);
    if (others === 0 || isListedAt(bytes, cell, letters, others)) return cell;
  }
  return -1;
}

/** Of the words that begin at these bits, the first. */
function isListedAt(text: Buffer, cell: number, letters: number, starts: number): boolean {
  const bit = lowestBit(starts);
  return isListed(text, cell * CELL + bit, cell * CELL + bit + lowestBit(~(letters >>> bit)));
}

export function findWordRuns(classified: Text, into: Excerpts<null>): void {
  const text = classified.bytes;
  const size = text.length;
  for (let cell = nextPromisingCell(classified, 0); cell >= 0; cell = nextPromisingCell(classified, cell + STRIDE)) {
    const letters = classified.bits(Kind.letter, cell);
    let start = cell * CELL + lowestBit(letters & ~(letters << 1) & ~1);
    let end = classified.runEnd(Kind.letter, start);
    let words = 1;
    for (; ; words++) {
      const wordEnd = runStart(text, start, Math.max(0, start - LONGEST_GAP), BETWEEN_WORDS);
      const wordStart = runStart(text, wordEnd, Math.max(0, wordEnd - 9), LETTER);
      if (!isListed(text, wordStart, wordEnd)) break;
      start = wordStart;
    }
    for (; ; words++) {
      const wordStart = runEnd(text, end, Math.min(size, end + LONGEST_GAP), BETWEEN_WORDS);
      const wordEnd = runEnd(text, wordStart, Math.min(size, wordStart + 9), LETTER);
      if (!isListed(text, wordStart, wordEnd)) break;
      end = wordEnd;
    }
    cell = Math.max(cell, (end >> 4) + 1 - STRIDE);
    if (words >= 12) copyPhrases(text, start, end, into);
  }
}

/** A word next to a phrase may be on the list too ("seed", "phrase"), so each window is tried. */
function copyPhrases(text: Buffer, start: number, end: number, into: Excerpts<null>): void {
  const words = [
    ...text
      .toString('latin1', start, end)
      .toLowerCase()
      .matchAll(/[a-z]+/g),
  ];
  const indexes = words.map(([word]) => wordIndex(word));
  // The word list itself, or a part of it, is in order; a phrase is random.
  const rising = indexes.filter((index, at) => at > 0 && index >= indexes[at - 1]).length;
  if (words.length > 100 || rising >= words.length - 2 || new Set(indexes).size < 9) return;
  // Sentences have a capital here and there; a phrase has none, or one in each word.
  const capitalised = text.toString('latin1', start, end).match(/[^A-Za-z][A-Z]/g)?.length ?? 0;
  if (capitalised > 0 && capitalised < words.length - 2 && text.subarray(start, end).includes('. ')) return;
  const holdsPhrase = PHRASE_LENGTHS.some((length) =>
    indexes.some((_, first) => first + length <= words.length && hasChecksum(indexes.slice(first, first + length))),
  );
  // Plain spaces between exactly as many words as a phrase has are telling enough without the checksum.
  const bare =
    PHRASE_LENGTHS.includes(words.length) && /^[a-z]+(?: [a-z]+)+$/.test(text.toString('latin1', start, end));
  if (!holdsPhrase && !bare) return;
  const from = into.length;
  into.copy(text, start, end, null);
  for (let at = from; at < into.length - 1; at++) if (LETTER[into.bytes[at]] === 0) into.bytes[at] = 0x20;
}

let indexOfWord: Map<string, number> | undefined;

/** Negative for a word that only shares its slot with a listed one. */
function wordIndex(word: string): number {
  indexOfWord ??= new Map(wordlist.map((listed, index) => [listed, index]));
  return indexOfWord.get(word) ?? -1;
}

function hasChecksum(indexes: number[]): boolean {
  if (indexes.includes(-1)) return false;
  const bits = indexes.reduce((all, index) => (all << 11n) | BigInt(index), 0n);
  const checkBits = indexes.length / 3;
  const entropy = Buffer.from((bits >> BigInt(checkBits)).toString(16).padStart(checkBits * 8, '0'), 'hex');
  return (
    createHash('sha256').update(entropy).digest()[0] >> (8 - checkBits) === Number(bits % (1n << BigInt(checkBits)))
  );
}

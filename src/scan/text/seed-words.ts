// Wallet seed phrases, after BIP-39: 12 to 24 words of one list, the last bits being a checksum.
import { hash } from 'node:crypto';
import { wordlist } from '@scure/bip39/wordlists/english.js';
import { EFFORT } from '../limits.js';
import { byteClass, LETTER, runEnd, runStart } from './bytes.js';
import type { Stretches } from './stretches.js';
import { Kind, lowestBit, type Text } from './text.js';

const BETWEEN_WORDS = byteClass(/[\s\d,.:;)"'|_-]/);
const NAME_IN_CODE = /\b[a-z]+(?:_[a-z]+){1,3}\b/i;
const LONGEST_GAP = 24;
const PHRASE_LENGTHS = [24, 21, 18, 15, 12];
/** The first nine words of a phrase take at least so many bytes, so three more follow a probe. */
const STRIDE = 36;
const BATCH = 1024;
const probes = new Int32Array(BATCH);

/** By its first three letters, its last, and its length. */
function slotOf(opening: number, last: number, length: number): number {
  return Math.imul((((opening ^ last) & 0x1f1f1f) << 6) | length, 0x9e3779b1 | 0) >>> 16;
}

/** A bit for each slot. */
const LISTED = new Int32Array(1 << 11);
for (const word of wordlist) {
  const opening = word.charCodeAt(0) | (word.charCodeAt(1) << 8) | (word.charCodeAt(2) << 16);
  const slot = slotOf(opening, word.charCodeAt(word.length - 1), word.length);
  LISTED[slot >> 5] |= 1 << slot;
}

function listedBit(text: Text, start: number, length: number): number {
  const slot = slotOf(text.wordAt(start), text.byte((start + length - 1) | 0), length);
  return (LISTED[slot >> 5] >> slot) & 1;
}

function isListed(text: Text, start: number, end: number): boolean {
  const length = end - start;
  return length >= 3 && length <= 8 && listedBit(text, start, length) === 1;
}

/** Keeps the probes whose next word is listed, and moves them to its end. It has no branch to mispredict. */
function advance(text: Text, count: number): number {
  const { letter } = Kind;
  let kept = 0;
  for (let index = 0; index < count; index++) {
    const start = (probes[index] + lowestBit(text.bits(letter, probes[index]) | (1 << 24))) | 0;
    const length = lowestBit(~text.bits(letter, start) | (1 << 24));
    probes[kept] = start + length;
    kept = (kept + (listedBit(text, start, length) & BETWEEN_WORDS[text.byte((start - 1) | 0)])) | 0;
  }
  return kept;
}

/** Leaves in `probes` the ends of three listed words in a row, and returns how many there are. */
function probeBatch(text: Text, from: number): number {
  const { letter } = Kind;
  let count = 0;
  for (let at = from | 0, end = Math.min(text.length, from + BATCH * STRIDE) | 0; at < end; at = (at + STRIDE) | 0)
    probes[count++] = at + lowestBit(~text.bits(letter, at) | (1 << 24));
  return advance(text, advance(text, advance(text, count)));
}

export function findWordRuns(text: Text, into: Stretches, tally: { effort: number }): void {
  const { bytes } = text;
  let end = 0;
  for (let from = 1; from < text.length; from += BATCH * STRIDE) {
    for (let index = 0, count = probeBatch(text, from); index < count; index++) {
      if (probes[index] <= end || probes[index] > text.length) continue;
      end = probes[index];
      let start = end;
      let words = 0;
      for (; ; words++) {
        const wordStart = runEnd(bytes, end, Math.min(text.length, end + LONGEST_GAP), BETWEEN_WORDS);
        const wordEnd = text.runEnd(Kind.letter, wordStart);
        if (!isListed(text, wordStart, wordEnd)) break;
        end = wordEnd;
      }
      for (; ; words++) {
        const wordEnd = runStart(bytes, start, Math.max(0, start - LONGEST_GAP), BETWEEN_WORDS);
        const wordStart = text.runStart(Kind.letter, wordEnd);
        if (!isListed(text, wordStart, wordEnd)) break;
        start = wordStart;
      }
      if (words < 12 || !holdsPhrase(bytes.toString('latin1', start, end), tally)) continue;
      into.add(start, end);
      const phrase = into.bytes.subarray(start - end - 1, -1);
      phrase.set(phrase.map((byte) => (LETTER[byte] === 1 ? byte : 0x20)));
    }
  }
}

/** The word list itself, or a part of it, is in order; a phrase is random. */
const isRandom = (indexes: number[]): boolean => indexes.filter((index, at) => index < indexes[at - 1]).length >= 2;

/** Other phrases, or words that are on the list too ("seed"), may stand next to a phrase, so each window is tried. */
function holdsPhrase(written: string, tally: { effort: number }): boolean {
  const indexes = (written.toLowerCase().match(/[a-z]+/g) ?? []).map(wordIndex);
  if (!isRandom(indexes)) return false;
  if (NAME_IN_CODE.test(written)) return written.split(NAME_IN_CODE).some((part) => holdsPhrase(part, tally));
  // Sentences have a capital here and there; a phrase has none, or one in each word.
  const capitalised = written.match(/[^A-Za-z][A-Z]/g)?.length ?? 0;
  if (capitalised > 0 && capitalised < indexes.length - 2 && /\. +[A-Z]/.test(written))
    return written.split(/\. +(?=[A-Z])/).some((sentence) => holdsPhrase(sentence, tally));
  // Plain spaces between exactly as many words as a phrase has are telling enough without the checksum.
  if (PHRASE_LENGTHS.includes(indexes.length) && /^[a-z]+(?: [a-z]+)+$/.test(written)) return true;
  return indexes.some((_, first) =>
    PHRASE_LENGTHS.some((length) => {
      if (first + length > indexes.length) return false;
      const window = indexes.slice(first, first + length);
      tally.effort += EFFORT.checksum;
      return isRandom(window) && hasChecksum(window);
    }),
  );
}

let indexOfWord: Map<string, number> | undefined;

/** Negative for a word that only shares its slot with a listed one. */
function wordIndex(word: string): number {
  indexOfWord ??= new Map(wordlist.map((listed, index) => [listed, index]));
  return indexOfWord.get(word) ?? -1;
}

function hasChecksum(indexes: number[]): boolean {
  if (indexes.includes(-1)) return false;
  const bytes = Buffer.allocUnsafe(35).fill(0);
  indexes.forEach((index, word) => {
    const [at, shift] = [(word * 11) >> 3, 13 - ((word * 11) & 7)];
    bytes.writeUIntBE((bytes[at] << 16) | (index << shift), at, 3);
  });
  const checkBits = indexes.length / 3;
  const digest = hash('sha256', bytes.subarray(0, checkBits * 4), 'binary');
  return (digest.charCodeAt(0) ^ bytes[checkBits * 4]) >> (8 - checkBits) === 0;
}

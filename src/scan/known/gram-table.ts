import { viewOf } from '../text/bytes.js';
import { lowestBit } from '../text/text.js';
import type { Span } from '../types.js';
import type { Skeleton } from './skeleton.js';

const GRAM = 5;
/** In a text longer than this, every fourth piece is probed; in a shorter one, all. */
const SHORT_TEXT = 2048;
const BATCH = 8192;
/** An offset, and below it a bit for each of the four pieces from there on. */
const BLOCKS = new Int32Array(BATCH / 16);
const HITS = new Int32Array(BATCH / 4);

type Found<Entry> = (entry: Entry, inEntry: Span, at: number) => void;

export interface Indexed {
  skeleton: string;
  /** Any 8 of its symbols, any 16, or the 8 in its middle. The fewer ways, the smaller the table. */
  foundBy: 'pieces' | 'fragments' | 'middle';
}

/** Which of an entry's pieces are indexed. Among any four in a row, one meets a probe, as the step is odd. */
function placesIn({ skeleton: { length }, foundBy }: Indexed): { first: number; last: number; step: number } {
  const first = foundBy === 'middle' ? Math.max(0, (length >> 1) - 4) : 0;
  const last = Math.min(length - GRAM, foundBy === 'middle' ? first + 3 : length);
  return { first, last, step: foundBy === 'fragments' && length >= 16 ? 3 : 1 };
}

/** A piece is hashed by its last four symbols, and its first picks one of its two bits in the slot. */
const hashOf = (four: number): number => Math.imul(four, 0x9e3779b1 | 0);

function passes(fives: Int32Array, shift: number, symbol: number, four: number): number {
  const hash = hashOf(four);
  const bits = fives[(hash >>> shift) & 0x3fffffff];
  return (bits >> symbol) & (bits >> (hash >> 9)) & 1;
}

function hashOfSix(firstFour: number, lastFour: number): number {
  const hash = hashOf(firstFour);
  return Math.imul(hash ^ (hash >> 15) ^ (lastFour >> 16), 0x2545f491);
}

/** The entries that a search of this text could find. */
export function sharingSixSymbols<Entry extends Indexed>(entries: Entry[], text: string): Entry[] {
  const all = entries.map(({ skeleton }) => skeleton).join(' ');
  const shared = Array.from({ length: text.length - GRAM }, (_, at) => text.slice(at, at + GRAM + 1)).filter((six) =>
    all.includes(six),
  );
  return shared.length === 0 ? [] : entries.filter(({ skeleton }) => shared.some((six) => skeleton.includes(six)));
}

/** Finds six or more symbols that a text has in common with any of many skeletons, by hashed pieces of five. */
export class GramTable<Entry extends Indexed> {
  /** Two filters, small enough that most probes end in the processor's cache. */
  private readonly fives: Int32Array;
  private readonly sixes: Int32Array;
  private readonly heads: Int32Array;
  /** From a hash to a slot of any of the three. */
  private readonly shift: number;
  /** Four numbers for each piece: its hash, its entry, its offset there, and the next piece of the same head. */
  private readonly pieces: Int32Array;

  constructor(private readonly entries: Entry[]) {
    const places = entries.map(placesIn);
    const count = places.reduce(
      (sum, { first, last, step }) => sum + Math.max(0, Math.floor((last - first) / step) + 1),
      1,
    );
    const bits = Math.max(10, Math.ceil(Math.log2(count / 3)));
    this.shift = 32 - bits;
    this.fives = new Int32Array(2 ** bits);
    this.sixes = new Int32Array(2 ** bits);
    this.heads = new Int32Array(2 ** bits);
    this.pieces = new Int32Array((count + 1) * 4);
    let piece = 4;
    const all = viewOf(Buffer.from(entries.map(({ skeleton }) => skeleton).join(''), 'latin1'));
    let base = 0;
    entries.forEach(({ skeleton }, entry) => {
      const { first, last, step } = places[entry];
      for (let at = first; at <= last; at += step) {
        const symbol = all.getUint8(base + at);
        const four = all.getInt32(base + at + 1, true);
        const addsBefore = at > 0 && (step > 1 || at === first);
        if (addsBefore) this.addSix(hashOfSix(all.getInt32(base + at - 1, true), four));
        if (at + GRAM < skeleton.length)
          this.addSix(hashOfSix(all.getInt32(base + at, true), all.getInt32(base + at + 2, true)));
        // A run of one symbol would match every run of zeros or padding.
        if (four === symbol * 0x01010101) continue;
        const hash = hashOf(four);
        const slot = hash >>> this.shift;
        this.fives[slot] |= (1 << symbol) | (1 << (hash >> 9));
        this.pieces[piece] = hash ^ symbol;
        this.pieces[piece + 1] = entry;
        this.pieces[piece + 2] = at;
        this.pieces[piece + 3] = this.heads[slot];
        this.heads[slot] = piece;
        piece += 4;
      }
      base += skeleton.length;
    });
  }

  /** Reports each longest common stretch once: the entry, its place there, and where it starts in the text. */
  search(text: Skeleton, found: Found<Entry>): void {
    const reportedTo = new Map<number, number>();
    const last = text.length - GRAM;
    if (text.length <= SHORT_TEXT) {
      for (let at = 0; at <= last; at++) if (this.hasSixAround(text, at)) this.confirm(text, at, reportedTo, found);
      return;
    }
    for (let from = 0; from <= last; from += BATCH) {
      const count = this.sift(text, this.probe(text, from));
      for (let index = 0; index < count; index++) this.confirm(text, HITS[index], reportedTo, found);
    }
  }

  private addSix(hash: number): void {
    this.sixes[hash >>> this.shift] |= (1 << (hash >> 2)) | (1 << (hash >> 7)) | (1 << (hash >> 12));
  }

  private hasSix(text: Skeleton, at: number): number {
    const hash = hashOfSix(text.wordAt(at), text.wordAt(at + 2));
    const bits = this.sixes[(hash >>> this.shift) & 0x3fffffff];
    return (bits >> (hash >> 2)) & (bits >> (hash >> 7)) & (bits >> (hash >> 12)) & 1;
  }

  private hasSixAround(text: Skeleton, at: number): number {
    return this.hasSix(text, at) | this.hasSix(text, Math.max(0, at - 1));
  }

  /** Leaves in `BLOCKS` those 16 symbols of a batch where pieces pass the first filter. It has no branch. */
  private probe(text: Skeleton, from: number): number {
    const { fives, shift } = this;
    let count = 0;
    for (let at = from | 0, end = Math.min(text.length, from + BATCH) | 0; at < end; at = (at + 16) | 0) {
      const a = text.wordAt(at | 1);
      const b = text.wordAt(at | 5);
      const c = text.wordAt(at | 9);
      let hits = passes(fives, shift, c >> 24, text.wordAt(at | 13));
      hits = (hits + hits + passes(fives, shift, b >> 24, c)) | 0;
      hits = (hits + hits + passes(fives, shift, a >> 24, b)) | 0;
      hits = (hits + hits + passes(fives, shift, text.symbol(at), a)) | 0;
      BLOCKS[count] = (at << 4) | hits;
      count = (count + ((hits + 15) >> 4)) | 0;
    }
    return count;
  }

  /** Leaves in `HITS` the pieces that pass the second filter too. */
  private sift(text: Skeleton, blocks: number): number {
    let count = 0;
    for (let index = 0; index < blocks; index++) {
      for (let hits = BLOCKS[index] & 15; hits !== 0; hits &= hits - 1) {
        const at = (BLOCKS[index] >> 4) + 4 * lowestBit(hits);
        HITS[count] = at;
        if (at + GRAM <= text.length) count += this.hasSixAround(text, at);
      }
    }
    return count;
  }

  private confirm(text: Skeleton, at: number, reportedTo: Map<number, number>, found: Found<Entry>): void {
    const { pieces } = this;
    const hash = hashOf(text.wordAt(at + 1));
    for (let piece = this.heads[hash >>> this.shift]; piece !== 0; piece = pieces[piece + 3]) {
      if (pieces[piece] !== (hash ^ text.symbol(at))) continue;
      const entry = pieces[piece + 1];
      if (at + GRAM <= (reportedTo.get(entry) ?? 0)) continue;
      const { skeleton } = this.entries[entry];
      const shift = at - pieces[piece + 2];
      let start = pieces[piece + 2];
      let end = start;
      while (start > 0 && start + shift > 0 && skeleton.charCodeAt(start - 1) === text.symbol(start + shift - 1))
        start--;
      while (
        end < skeleton.length &&
        end + shift < text.length &&
        skeleton.charCodeAt(end) === text.symbol(end + shift)
      )
        end++;
      if (end - start <= GRAM) continue;
      if (end - start >= 12 || end - start === skeleton.length) reportedTo.set(entry, end + shift);
      found(this.entries[entry], { start, end }, start + shift);
    }
  }
}

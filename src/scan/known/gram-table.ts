import { viewOf } from '../text/bytes.js';
import type { Span } from '../types.js';
import type { Skeleton } from './skeleton.js';

const GRAM = 5;
/** In a text longer than this, every fourth piece is probed; in a shorter one, all. */
const SHORT_TEXT = 2048;
const BATCH = 1024;
const HITS = new Int32Array(BATCH);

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
    const stride = text.length > SHORT_TEXT ? 4 : 1;
    const reportedTo = new Map<number, number>();
    for (let from = 0; from <= text.length - GRAM; from += BATCH * stride) {
      const count = this.sift(text, this.probe(text, from, stride));
      for (let index = 0; index < count; index++) this.confirm(text, HITS[index], reportedTo, found);
    }
  }

  private addSix(hash: number): void {
    this.sixes[hash >>> this.shift] |= (1 << (hash >> 2)) | (1 << (hash >> 7));
  }

  private hasSix(text: Skeleton, at: number): number {
    const hash = hashOfSix(text.wordAt(at), text.wordAt(at + 2));
    const bits = this.sixes[(hash >>> this.shift) & 0x3fffffff];
    return (bits >> (hash >> 2)) & (bits >> (hash >> 7)) & 1;
  }

  /** Leaves in `HITS` where a batch's pieces pass the first filter, and returns how many. It has no branch. */
  private probe(text: Skeleton, from: number, stride: number): number {
    const { fives, shift } = this;
    const last = Math.min(text.length - GRAM, from + (BATCH - 1) * stride) | 0;
    let count = 0;
    // Two at a time, as each turn of a loop costs V8 several checks.
    for (let at = from; at <= last; at = (at + stride + stride) | 0) {
      const next = (at + stride) | 0;
      const hash = hashOf(text.wordAt((at + 1) | 0));
      const nextHash = hashOf(text.wordAt((next + 1) | 0));
      const bits = fives[(hash >>> shift) & 0x3fffffff];
      const nextBits = fives[(nextHash >>> shift) & 0x3fffffff];
      const hit = (bits >> text.symbol(at)) & (bits >> (hash >> 9)) & 1;
      const nextHit = (nextBits >> text.symbol(next)) & (nextBits >> (nextHash >> 9)) & 1;
      HITS[count] = at;
      HITS[(count + hit) | 0] = next;
      count = (count + hit + nextHit) | 0;
    }
    return count;
  }

  /** Keeps the hits that pass the second filter too. */
  private sift(text: Skeleton, count: number): number {
    let kept = 0;
    for (let index = 0; index < count; index++) {
      const at = HITS[index];
      HITS[kept] = at;
      kept += this.hasSix(text, at) | this.hasSix(text, Math.max(0, at - 1));
    }
    return kept;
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

// Finds many literals of 3 or more bytes in one pass, ignoring case. Only the four bytes at each even offset are
// looked up, so each literal is entered twice: by its rarest four at an even place, and at an odd one.
import { lowestBit, type Text } from './text.js';

/** Ignores letter case. It confuses some other bytes too, which a rule's pattern then tells apart. */
const FOLD = ~0x20202020;

/** Of a word's last three bytes. Its first picks one of the slot's 32 bits. */
const slotOf = (word: number): number => Math.imul(word & 0x1fdfdf00, 0x9e3779b1 | 0) >>> 17;
/** Of a word's last three bytes or, where it ends past its literal, of its first three. */
const chainOf = (threeBytes: number): number => Math.imul(threeBytes & 0xdfdfdf, 0x9e3779b1 | 0) >>> 20;

/**
 * Shared by all instances, since V8 reads a constant table far faster. A bit that another instance has set costs one
 * needless look.
 */
const USED = new Int32Array(1 << 15);
const OPENINGS = new Int32Array(1 << 12);
/** For each chain: a bit for each byte that can stand before one of its words, then the same for after. */
const NEIGHBOURS = new Int32Array(1 << 14);

const BATCH = 8192;
/** An offset, and below it a bit for each of the eight words from there on. */
const BLOCKS = new Int32Array(BATCH / 16);
const HITS = new Int32Array(BATCH + 1);

export interface Keyword<Target> {
  literal: Buffer;
  target: Target;
}

type Found<Target> = (target: Target, offset: number) => void;

export class Keywords<Target> {
  private readonly chains = new Int32Array(1 << 13);
  /**
   * Four numbers for each of a keyword's two words: the word and which of its bytes count; three bytes from the
   * literal's far end, and above them their distance; the next entry of the chain, and above it the word's own place.
   */
  private readonly entries: Int32Array;
  /** Chains of keywords by their first three bytes. */
  private readonly firstByOpening = new Int32Array(1 << 12).fill(-1);
  private readonly nextByOpening: Int32Array;

  constructor(private readonly keywords: Keyword<Target>[]) {
    this.nextByOpening = new Int32Array(keywords.length);
    this.entries = new Int32Array((keywords.length + 1) * 8);
    keywords.forEach(({ literal }, index) => {
      this.enter(literal, rarestFour(literal, -1), (index + 1) * 8);
      this.enter(literal, rarestFour(literal, 0), (index + 1) * 8 + 4);
      const opening = chainOf(wordOf(literal, 0));
      OPENINGS[opening] |= literal.length > 3 ? 1 << literal[3] : -1;
      this.nextByOpening[index] = this.firstByOpening[opening];
      this.firstByOpening[opening] = index;
    });
  }

  /** Calls `found` with each literal's start, nearly in order. */
  search(text: Text, found: Found<Target>): void {
    // No word begins before the text.
    this.searchAt(text.bytes, 0, text.word(0), found);
    for (let from = 0; from < text.length; from += BATCH) {
      for (let index = 0, count = sift(text, from, probe(text, from)); index < count; index++)
        this.confirm(text, from + (HITS[index] >> 16), this.chains[HITS[index] & 0xffff], found);
    }
  }

  /** Only the literals that start at `start`, where `word` stands. */
  searchAt(bytes: Buffer, start: number, word: number, found: Found<Target>): void {
    if (((OPENINGS[chainOf(word)] >> (word >> 24)) & 1) === 1) this.confirmAt(bytes, start, chainOf(word), found);
  }

  private confirmAt(bytes: Buffer, start: number, opening: number, found: Found<Target>): void {
    const { keywords } = this;
    for (let index = this.firstByOpening[opening]; index >= 0; index = this.nextByOpening[index])
      if (standsAt(bytes, start, keywords[index].literal)) found(keywords[index].target, start);
  }

  private enter(literal: Buffer, anchor: number, entry: number): void {
    const word = wordOf(literal, anchor);
    // A word may reach one byte past either end of the literal, and that byte can be anything.
    const isOpenEnded = anchor + 4 > literal.length;
    for (let last = isOpenEnded ? 31 : 0; last >= 0; last--)
      USED[slotOf(word | (last << 24))] |= anchor < 0 ? -1 : 1 << word;
    const far = anchor > 1 ? 0 : Math.min(literal.length - 3, MOST_SKIPPED);
    this.entries[entry] = word;
    this.entries[entry + 1] = FOLD & (anchor < 0 ? ~0xff : isOpenEnded ? 0xffffff : -1);
    this.entries[entry + 2] = (wordOf(literal, far) & 0xffffff) | ((far - anchor) << 24);
    const chain = isOpenEnded ? chainOf(word) * 2 + 1 : chainOf(word >> 8) * 2;
    this.entries[entry + 3] = this.chains[chain] | (anchor << 24);
    this.chains[chain] = entry;
    NEIGHBOURS[chain * 2] |= anchor > 0 ? 1 << literal[anchor - 1] : -1;
    NEIGHBOURS[chain * 2 + 1] |= anchor + 4 < literal.length ? 1 << literal[anchor + 4] : -1;
  }

  private confirm(text: Text, at: number, first: number, found: Found<Target>): void {
    const { entries } = this;
    const word = text.wordAt(at);
    for (let entry = first; entry !== 0; entry = entries[entry + 3] & 0xffffff) {
      const far = entries[entry + 2];
      const farWord = text.wordAt(Math.max(0, at + (far >> 24)));
      if ((((word ^ entries[entry]) & entries[entry + 1]) | ((farWord ^ far) & 0xdfdfdf)) !== 0) continue;
      const { literal, target } = this.keywords[(entry >> 3) - 1];
      const start = at - (entries[entry + 3] >> 24);
      if (start > 0 && standsAt(text.bytes, start, literal)) found(target, start);
    }
  }
}

const passes = (word: number): number => (USED[slotOf(word)] >> word) & 1;

/** Leaves in `BLOCKS` those 16 bytes of a batch where words pass the filter, and returns how many. It has no branch. */
function probe(text: Text, from: number): number {
  let count = 0;
  for (let at = from | 0, end = Math.min(text.length, from + BATCH) | 0; at < end; at = (at + 16) | 0) {
    let hits = passes(text.wordAt(at | 14));
    hits = (hits + hits + passes(text.wordAt(at | 12))) | 0;
    hits = (hits + hits + passes(text.wordAt(at | 10))) | 0;
    hits = (hits + hits + passes(text.wordAt(at | 8))) | 0;
    hits = (hits + hits + passes(text.wordAt(at | 6))) | 0;
    hits = (hits + hits + passes(text.wordAt(at | 4))) | 0;
    hits = (hits + hits + passes(text.wordAt(at | 2))) | 0;
    hits = (hits + hits + passes(text.wordAt(at))) | 0;
    BLOCKS[count] = (at << 8) | hits;
    count = (count + ((hits + 0xff) >> 8)) | 0;
  }
  return count;
}

/** Leaves in `HITS` the words whose neighbours fit too: the offset in the batch, and below it the chain. */
function sift(text: Text, from: number, blocks: number): number {
  let count = 0;
  for (let index = 0; index < blocks; index++) {
    for (let hits = BLOCKS[index] & 0xff; hits !== 0; hits &= hits - 1) {
      const at = ((BLOCKS[index] >> 8) + 2 * lowestBit(hits)) | 0;
      const word = text.wordAt(at);
      const before = at > 0 ? text.byte(at - 1) : 0;
      const closed = chainOf(word >> 8) * 2;
      const openEnded = chainOf(word) * 2 + 1;
      HITS[count] = ((at - from) << 16) | closed;
      count += (NEIGHBOURS[closed * 2] >> before) & (NEIGHBOURS[closed * 2 + 1] >> text.byte(at + 4)) & 1;
      HITS[count] = ((at - from) << 16) | openEnded;
      count += (NEIGHBOURS[openEnded * 2] >> before) & 1;
    }
  }
  return count;
}

function standsAt(text: Buffer, start: number, literal: Buffer): boolean {
  if (start + literal.length > text.length) return false;
  let left = literal.length;
  while (left > 0 && ((text[start + left - 1] ^ literal[left - 1]) & FOLD) === 0) left--;
  return left === 0;
}

/** Bytes outside the literal count as zeros. */
function wordOf(literal: Buffer, at: number): number {
  const first = at < 0 ? 0 : literal[at];
  return (
    first | (literal[at + 1] << 8) | (literal[at + 2] << 16) | (at + 3 < literal.length ? literal[at + 3] << 24 : 0)
  );
}

/** Characters by how often they occur in code and prose, commonest first; `k` and `y` for the many `key`s. */
const COMMONEST = ' -e(tkyrnisaocldpu0mfhgb._=v';
/** Letters weigh more: four in a row are some common word's, more often than not. */
const COMMONNESS = new Uint8Array(256).fill(5, 0x61, 0x7b);
for (let rank = 0; rank < COMMONEST.length; rank++)
  COMMONNESS[COMMONEST.charCodeAt(rank) | 0x20] += COMMONEST.length - rank;
const ANY_BYTE = 70;

/** How far into a literal its words may lie. */
const MOST_SKIPPED = 10;

/** Of the words that begin at `first` and at every other place after it. */
function rarestFour(literal: Buffer, first: number): number {
  const { length } = literal;
  let best = first;
  let lowest = 1000;
  for (let anchor = first; anchor + 3 <= length && anchor <= MOST_SKIPPED; anchor += 2) {
    const score =
      (anchor < 0 ? ANY_BYTE : COMMONNESS[literal[anchor] | 0x20]) +
      COMMONNESS[literal[anchor + 1] | 0x20] +
      COMMONNESS[literal[anchor + 2] | 0x20] +
      (anchor + 4 > length ? ANY_BYTE : COMMONNESS[literal[anchor + 3] | 0x20]);
    if (score >= lowest) continue;
    best = anchor;
    lowest = score;
  }
  return best;
}

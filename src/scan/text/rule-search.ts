import type { Match, Span } from '../types.js';
import { hasCleanEdges, liesInEncodedData, withoutLuckyNumbers } from './chance.js';
import type { Excerpts } from './excerpts.js';
import type { Hit, Pattern } from './pattern.js';
import type { TextResult } from './result.js';

const LONGEST_MATCH = 16 * 1024;
const CONTAINS = { before: 128, after: 512 };
/** A literal up to this long turns up in base64 by chance. */
const CHANCE_LENGTH = 6;
const LIST_GAP = 400;

/** The search for one rule in one text. It never goes back over bytes that it has cleared. */
export class RuleSearch {
  private clearedTo = 0;
  private misses = 0;
  private found: Match[] = [];

  constructor(
    private readonly pattern: Pattern,
    private readonly text: Buffer,
  ) {}

  /** Tries the rule where one of its literals stands. */
  atKeyword(offset: number, keywordLength: number): void {
    if (offset < this.clearedTo) return;
    const { pattern, text } = this;
    const byChance = keywordLength <= CHANCE_LENGTH;
    // Where candidates crowd, one pass over the rest costs less, and keeps the time linear.
    const crowded = ++this.misses > 32 + offset / 256;
    if (crowded || !pattern.rule.starts) {
      const from = Math.max(this.clearedTo - CONTAINS.after, offset - CONTAINS.before, 0);
      const to = crowded ? text.length : Math.min(text.length, offset + CONTAINS.after);
      this.between(from, to, byChance);
      if (crowded) this.clearedTo = text.length;
      return;
    }
    const end = offset + LONGEST_MATCH;
    const hit = pattern.matchAt(end < text.length ? text.subarray(0, end) : text, offset);
    if (hit && this.take(hit, byChance)) this.clearedTo = hit.whole.end;
  }

  between(from: number, to: number, byChance = false): void {
    const text = this.text.subarray(0, to);
    const taken = this.found.at(-1)?.end ?? 0;
    for (let hit = this.pattern.matchFrom(text, Math.max(from, taken)); hit; ) {
      const next = Math.max(this.take(hit, byChance) ? hit.whole.end : afterRefusal(hit), hit.whole.start + 1);
      hit = next < to ? this.pattern.matchFrom(text, next) : undefined;
    }
  }

  within(regions: Excerpts<null>, gathered: Buffer): void {
    const isNumber = this.pattern.rule.within === 'numbers';
    const refused: number[] = [];
    for (let hit = this.pattern.matchFrom(gathered, 0); hit; ) {
      const placed = { whole: regions.origin(hit.whole), value: regions.origin(hit.value) };
      const clean = !isNumber || hasCleanEdges(this.text, placed.value);
      const taken = clean && this.take(placed, false);
      if (clean && !taken) refused.push(placed.value.start);
      // A card may begin at a later group of a refused one.
      const next = taken || !isNumber || !mayRestart(gathered, hit) ? hit.whole.end : afterRefusal(hit, 24);
      hit = this.pattern.matchFrom(gathered, Math.max(next, hit.whole.start + 1));
    }
    if (isNumber && refused.length > 1) this.found = withoutLuckyNumbers(this.text, this.found, refused);
  }

  report({ matches, lists }: TextResult): void {
    const { list } = this.pattern.rule;
    for (const near of list === undefined ? [this.found] : clusters(this.found)) {
      if (list !== undefined && near.length > 1) lists.push({ start: near[0].start, end: near[near.length - 1].end });
      if (list === undefined || new Set(near.map(({ value }) => value)).size >= list)
        for (const match of near) matches.push(match);
    }
  }

  private take(hit: Hit, byChance: boolean): boolean {
    const match = this.pattern.accept(this.text, hit);
    if (!match || (byChance && liesInEncodedData(this.text, hit.whole))) return false;
    this.found.push(match);
    return true;
  }
}

/** A real value may begin inside a refused one; in a long one, only its end is searched again. */
function afterRefusal({ whole }: Hit, reach = 128): number {
  return Math.max(whole.start + 1, whole.end - reach);
}

const mayRestart = (text: Buffer, { whole }: Hit): boolean => text[whole.end] === 0x20 || text[whole.end] === 0x2d;

function clusters<Item extends Span>(items: Item[]): Item[][] {
  const all: Item[][] = [];
  items.forEach((item, index) => {
    if (index > 0 && item.start - items[index - 1].end <= LIST_GAP) all[all.length - 1].push(item);
    else all.push([item]);
  });
  return all;
}

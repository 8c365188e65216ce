import { EFFORT, KIB, stallEffort } from '../limits.js';
import type { Match, Span } from '../types.js';
import { LINE_FEED } from './bytes.js';
import { hasCleanEdges, liesInEncodedData, withoutLuckyNumbers } from './chance.js';
import { reportLists } from './lists.js';
import type { Pattern } from './pattern.js';
import type { TextResult } from './result.js';
import type { Stretches } from './stretches.js';

const LONGEST_MATCH = 16 * 1024;
const NOTHING = Buffer.alloc(0);
const CONTAINS = { before: 128, after: 512 };
const LOOK_BEHIND = 200;
/** A literal up to this long turns up in base64 by chance. */
const CHANCE_LENGTH = 6;

interface Value extends Span {
  value: string;
}

interface Found extends Match {
  /** A value may be a group, which begins after its match does. */
  matchStart: number;
}

/** The search for one rule in one text. It never goes back over bytes that it has cleared. */
export class RuleSearch {
  private clearedTo = 0;
  private refusedTo = 0;
  /** As much of the text as a try may read. */
  private subject: Buffer = NOTHING;
  private attempts = 0;
  private lastOffset = 0;
  private lastGap = 0;
  private equalGaps = 0;
  private effort = 0;
  private found: Found[] = [];
  /** Matches whose group was refused, each with a byte on either side. A log repeats `password=[FILTERED]` often. */
  private nearMisses: Set<string> | undefined;

  constructor(
    private readonly pattern: Pattern,
    private readonly text: Buffer,
  ) {}

  /** Tries the rule where one of its literals stands. */
  atKeyword(offset: number, keywordLength: number): void {
    if (offset < this.clearedTo) return;
    const { pattern } = this;
    const byChance = keywordLength <= CHANCE_LENGTH;
    const isCrowded = ++this.attempts > 32 + offset / 1024;
    this.effort += isCrowded ? EFFORT.crowdedAttempt : EFFORT.attempt;
    if (isCrowded && (this.isEvenlySpaced(offset) || pattern.needsOnePass)) this.searchRest(offset, byChance);
    else if (pattern.rule.starts) this.tryAt(offset, byChance, isCrowded);
    else this.searchAround(offset, offset, byChance);
  }

  /** Finds the matches that begin from `from` to `last`. One that begins later might be cut short. */
  between(from: number, last: number, byChance = false): void {
    const subject = this.text.subarray(0, last + CONTAINS.after);
    let whole = this.pattern.matchFrom(subject, Math.max(from, this.found.at(-1)?.end ?? 0));
    while (whole && whole.start <= last) {
      const next = Math.max(this.keeps(subject, whole, byChance) ? whole.end : afterRefusal(whole), whole.start + 1);
      whole = next < subject.length ? this.pattern.matchFrom(subject, next) : undefined;
    }
  }

  within(regions: Stretches, gathered: Buffer): void {
    const isNumber = this.pattern.rule.within === 'numbers';
    const standsApart = (span: Span): boolean => !isNumber || hasCleanEdges(this.text, span);
    const refused: Span[] = [];
    for (let whole = this.pattern.matchFrom(gathered, 0); whole; ) {
      const found = this.valueIn(gathered, whole);
      const span = found && regions.origin(found);
      const isTaken =
        span &&
        standsApart(span) &&
        this.take({ value: found.value, start: span.start, end: span.end }, regions.origin(whole), false);
      if (isNumber && !isTaken) refused.push(whole);
      // A card may begin at a later group of a refused one.
      const next: number = isNumber && !isTaken && mayRestart(gathered, whole) ? afterRefusal(whole, 24) : whole.end;
      // In a column each region is one match, which an anchored try finds with half the calls into RE2.
      const inNextRegion: Span | undefined =
        gathered[next] === LINE_FEED ? this.pattern.matchAt(gathered, next + 1) : undefined;
      whole = inNextRegion ?? this.pattern.matchFrom(gathered, Math.max(next, whole.start + 1));
    }
    if (this.found.length === 0 || refused.length < 2) return;
    const alike = refused.map((span) => regions.origin(span)).filter(standsApart);
    this.found = withoutLuckyNumbers(this.text, this.found, alike);
  }

  report(result: TextResult): void {
    const { list } = this.pattern.rule;
    const isExcused = (match: Found): boolean =>
      this.followsExcuse(match.matchStart) || this.pattern.isExcepted(this.text, match);
    if (list === undefined) for (const match of this.found) result.matches.push(match);
    else reportLists(this.text, this.found, list, isExcused, result);
    result.effort += this.effort;
  }

  /** Then one pass meets the same few states again and again, and costs less than a try every few bytes. */
  private isEvenlySpaced(offset: number): boolean {
    const gap = offset - this.lastOffset;
    this.equalGaps = gap === this.lastGap && gap < 12 ? this.equalGaps + 1 : 0;
    this.lastOffset = offset;
    this.lastGap = gap;
    return this.equalGaps > 16;
  }

  private tryAt(offset: number, byChance: boolean, isCrowded: boolean): void {
    if (this.subject.length < Math.min(this.text.length, offset + LONGEST_MATCH))
      this.subject = this.text.subarray(0, offset + LONGEST_MATCH + KIB);
    const whole = this.pattern.matchAt(this.subject, offset);
    if (!whole) return;
    if (this.keeps(this.subject, whole, byChance)) this.clearedTo = whole.end;
    else if (isCrowded) this.clearedTo = afterRefusal(whole);
  }

  private searchAround(offset: number, last: number, byChance: boolean): void {
    this.effort += (last - offset + CONTAINS.before + CONTAINS.after) * EFFORT.byteSearched;
    this.between(Math.max(0, offset - CONTAINS.before), last, byChance);
  }

  private searchRest(offset: number, byChance: boolean): void {
    const { length } = this.text;
    const before = process.cpuUsage();
    this.searchAround(offset, length, byChance);
    const { user, system } = process.cpuUsage(before);
    this.effort += stallEffort(user + system, length - offset, this.found.length);
    this.clearedTo = length;
  }

  private keeps(subject: Buffer, whole: Span, byChance: boolean): boolean {
    if (this.take(this.valueIn(subject, whole), whole, byChance)) return true;
    if (whole.start < this.refusedTo) this.effort += Math.min(whole.end - whole.start, KIB) * EFFORT.byteJudgedAgain;
    this.refusedTo = whole.end;
    return false;
  }

  private valueIn(subject: Buffer, whole: Span): Value | undefined {
    const { pattern } = this;
    const seen = pattern.mayHaveGroups && subject.toString('latin1', Math.max(0, whole.start - 1), whole.end + 1);
    if (seen && this.nearMisses?.has(seen)) return undefined;
    const span = pattern.valueIn(subject, whole);
    const value = pattern.admit(subject, span);
    if (value !== undefined) return { value, start: span.start, end: span.end };
    if (seen) {
      this.nearMisses = (this.nearMisses ?? new Set()).add(seen);
      this.effort += EFFORT.group + seen.length * EFFORT.byteOfGroup;
    }
    return undefined;
  }

  /** Keeps a value unless its surroundings excuse it. */
  private take(found: Value | undefined, whole: Span, byChance: boolean): boolean {
    if (!found) return false;
    const { pattern, text } = this;
    const { rule } = pattern;
    const { value, start, end } = found;
    const isExcused =
      (rule.list === undefined && this.followsExcuse(whole.start)) ||
      (byChance && liesInEncodedData(text, { start: whole.start, end }));
    if (!isExcused) this.found.push({ rule, value, start, end, encodings: [], matchStart: whole.start });
    else if (pattern.mayHaveGroups || byChance) this.effort += EFFORT.group;
    return !isExcused;
  }

  private followsExcuse(start: number): boolean {
    const { unlessAfter } = this.pattern.rule;
    if (unlessAfter === undefined) return false;
    this.effort += EFFORT.lookBehind;
    return this.pattern.holds(unlessAfter, this.text.subarray(Math.max(0, start - LOOK_BEHIND), start));
  }
}

/** A real value may begin inside a refused one; in a long one, only its end is searched again. */
function afterRefusal({ start, end }: Span, reach = 128): number {
  return Math.max(start + 1, end - reach);
}

const mayRestart = (text: Buffer, { end }: Span): boolean => text[end] === 0x20 || text[end] === 0x2d;

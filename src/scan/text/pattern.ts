import RE2 from 're2';
import { CHECKS } from '../checks/index.js';
import type { Rule, Span } from '../types.js';
import { ALNUM, entropy } from './bytes.js';
import { isFiller } from './chance.js';
import { mayHaveGroups, runsOver, startsWord } from './pattern-shape.js';

/** One rule's patterns. Each is compiled when first needed, as most never are. */
export class Pattern {
  /** `exec` costs thirty times as much as `test` or `search`, and only groups need it. */
  readonly mayHaveGroups: boolean;
  private readonly startsWord: boolean;
  private readonly compiled = new Map<string, RE2>();
  private runsOver: boolean | undefined;
  private anchored: RE2 | undefined;
  private free: RE2 | undefined;

  constructor(readonly rule: Rule) {
    this.startsWord = rule.starts !== undefined && startsWord(rule.pattern);
    this.mayHaveGroups = mayHaveGroups(rule.pattern);
  }

  /**
   * Where literals crowd, one pass keeps the time linear for a pattern that runs over them. Any other is better tried at
   * each: in one pass RE2 would follow many counted repetitions at once, and build a new state at almost every byte.
   */
  get needsOnePass(): boolean {
    const { pattern, starts } = this.rule;
    this.runsOver ??= !starts || runsOver(pattern, starts);
    return this.runsOver;
  }

  /** Spares the call into RE2 for a short keyword in the middle of a word. */
  mayStartAt(text: Buffer, offset: number): boolean {
    return !this.startsWord || offset === 0 || ALNUM[text[offset - 1]] === 0 || ALNUM[text[offset]] === 0;
  }

  matchAt(text: Buffer, offset: number): Span | undefined {
    this.anchored ??= new RE2(this.rule.pattern, 'yd');
    this.anchored.lastIndex = offset;
    return this.anchored.test(text) ? { start: offset, end: this.anchored.lastIndex } : undefined;
  }

  matchFrom(text: Buffer, offset: number): Span | undefined {
    this.free ??= new RE2(this.rule.pattern, 'gd');
    this.free.lastIndex = offset;
    if (!this.free.test(text)) return undefined;
    const end = this.free.lastIndex;
    // `search` takes no offset. It is given the byte before for the sake of `\b`, and must not begin a match there.
    const before = Math.max(0, offset - 1);
    const start = before + this.free.search(text.subarray(before));
    if (start >= offset) return { start, end };
    // It does after a refused match, as a rule.
    const next = offset + this.free.search(text.subarray(offset));
    return next > offset && !this.matchAt(text, offset) ? { start: next, end } : groupsOf(this.free, text, offset)[0];
  }

  /** The first group that took part in a match, or else all of it. */
  valueIn(text: Buffer, whole: Span): Span {
    const regex = this.anchored ?? this.free;
    return (this.mayHaveGroups && regex && groupsOf(regex, text, whole.start)[1]) || whole;
  }

  /** The value, if it passes those of the rule's further tests that need nothing else. In a list, `unless` waits. */
  admit(text: Buffer, span: Span): string | undefined {
    const { rule } = this;
    const value = text.toString('utf8', span.start, span.end);
    if (value === '' || (rule.check && !CHECKS[rule.check](value))) return undefined;
    if (rule.minEntropy && entropy(value) < rule.minEntropy) return undefined;
    if (rule.kind === 'secret' && isFiller(value)) return undefined;
    return rule.list === undefined && rule.unless && this.isExcepted(text, span) ? undefined : value;
  }

  isExcepted(text: Buffer, { start, end }: Span): boolean {
    return this.holds(this.rule.unless, text.subarray(start, end));
  }

  holds(pattern: string | undefined, subject: string | Buffer): boolean {
    if (pattern === undefined) return false;
    const regex = this.compiled.get(pattern) ?? new RE2(pattern);
    this.compiled.set(pattern, regex);
    return regex.test(subject);
  }
}

/** Of a match that is known to be there: all of it, then each group that took part. */
function groupsOf(regex: RE2, text: Buffer, offset: number): Span[] {
  regex.lastIndex = offset;
  const { indices } = regex.exec(text) as unknown as { indices: ([number, number] | undefined)[] };
  return indices.filter((group) => group !== undefined).map(([start, end]) => ({ start, end }));
}

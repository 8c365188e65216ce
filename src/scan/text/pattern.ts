import RE2 from 're2';
import { CHECKS } from '../checks/index.js';
import type { Match, Rule, Span } from '../types.js';
import { ALNUM, entropy } from './bytes.js';
import { isFiller } from './chance.js';

export interface Hit {
  whole: Span;
  value: Span;
}

/** One rule's patterns. Each is compiled when first needed, as most never are. */
export class Pattern {
  private readonly compiled = new Map<string, RE2>();
  private anchored: RE2 | undefined;
  private free: RE2 | undefined;

  private readonly startsWord: boolean;
  /** `exec` costs ten times as much as `test` or `search`, and only groups need it. */
  private readonly mayHaveGroups: boolean;

  constructor(readonly rule: Rule) {
    this.startsWord =
      rule.starts !== undefined && /^(?:\(\?i\))?\\b/.test(rule.pattern) && !hasOuterAlternatives(rule.pattern);
    this.mayHaveGroups = /\((?!\?[:i-])/.test(rule.pattern.replace(/\\./g, ''));
  }

  /** Spares the call into RE2 for a short keyword in the middle of a word. */
  mayStartAt(text: Buffer, offset: number): boolean {
    return !this.startsWord || offset === 0 || ALNUM[text[offset - 1]] === 0 || ALNUM[text[offset]] === 0;
  }

  matchAt(text: Buffer, offset: number): Hit | undefined {
    this.anchored ??= new RE2(this.rule.pattern, 'yd');
    if (this.mayHaveGroups) return execute(this.anchored, text, offset);
    this.anchored.lastIndex = offset;
    return this.anchored.test(text) ? plainHit(offset, this.anchored.lastIndex) : undefined;
  }

  matchFrom(text: Buffer, offset: number): Hit | undefined {
    this.free ??= new RE2(this.rule.pattern, 'gd');
    if (this.mayHaveGroups) return execute(this.free, text, offset);
    this.free.lastIndex = offset;
    if (!this.free.test(text)) return undefined;
    const end = this.free.lastIndex;
    // `search` takes no offset. It is given the byte before for the sake of `\b`, and must not begin a match there.
    const before = Math.max(0, offset - 1);
    const start = before + this.free.search(text.subarray(before));
    return start < offset ? execute(this.free, text, offset) : plainHit(start, end);
  }

  /** Applies the rule's further tests to a value that the pattern matched. */
  accept(text: Buffer, hit: Hit): Match | undefined {
    const { rule } = this;
    const value = text.toString('utf8', hit.value.start, hit.value.end);
    if (value === '' || (rule.check && !CHECKS[rule.check](value))) return undefined;
    if (rule.minEntropy && entropy(value) < rule.minEntropy) return undefined;
    if (rule.kind === 'secret' && isFiller(value)) return undefined;
    if (rule.unless && this.holds(rule.unless, text.subarray(hit.value.start, hit.value.end))) return undefined;
    if (rule.unlessAfter) {
      const before = text.subarray(Math.max(0, hit.whole.start - 200), hit.whole.start);
      if (this.holds(rule.unlessAfter, before)) return undefined;
    }
    return { rule, value, start: hit.value.start, end: hit.value.end, encodings: [] };
  }

  holds(pattern: string | undefined, subject: string | Buffer): boolean {
    if (pattern === undefined) return false;
    const regex = this.compiled.get(pattern) ?? new RE2(pattern);
    this.compiled.set(pattern, regex);
    return regex.test(subject);
  }
}

function hasOuterAlternatives(pattern: string): boolean {
  let depth = 0;
  for (const [part] of pattern.matchAll(/\\.|\[(?:\\.|[^\]])+\]|[()|]/g)) {
    if (part === '|' && depth === 0) return true;
    depth += Number(part === '(') - Number(part === ')');
  }
  return false;
}

const plainHit = (start: number, end: number): Hit => ({ whole: { start, end }, value: { start, end } });

function execute(regex: RE2, text: Buffer, offset: number): Hit | undefined {
  regex.lastIndex = offset;
  const found = regex.exec(text) as { indices: ([number, number] | undefined)[] } | null;
  if (found === null) return undefined;
  const [whole, ...groups] = found.indices as [[number, number], ...([number, number] | undefined)[]];
  const value = groups.find((group) => group !== undefined) ?? whole;
  return { whole: { start: whole[0], end: whole[1] }, value: { start: value[0], end: value[1] } };
}

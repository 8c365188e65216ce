// Scans one stretch of bytes that is in memory: unescape, match, decode, and the same again on what was decoded.
import RE2 from 're2';
import { Excerpts } from '../decoders/excerpts.js';
import { DECODERS } from '../decoders/index.js';
import { decodeQuotedPrintable, QUOTED_PRINTABLE_HINTS } from '../decoders/quoted-printable.js';
import { KnownIndex } from '../known/known-index.js';
import { EFFORT, LIMITS } from '../limits.js';
import { type KnownValue, type Match, OverLimit, type Rule } from '../types.js';
import { liesInEncodedData } from './chance.js';
import { InsideEscapes, maimedKeyword, mapToOriginal } from './escaped-text.js';
import { type Keyword, Keywords } from './keywords.js';
import { Pattern } from './pattern.js';
import { REGIONS } from './regions.js';
import { emptyResult, type TextResult, type Trigger } from './result.js';
import { RuleSearch } from './rule-search.js';
import { confirmSignature, containerSignatures } from './signatures.js';
import { Stretches } from './stretches.js';
import { Text } from './text.js';
import { Unescaped } from './unescape.js';

export class TextScanner {
  readonly patterns: Map<string, Pattern>;
  private readonly keywords: Keywords<Trigger>;
  private readonly everywhere: Pattern[];
  private readonly byRegion: [keyof typeof REGIONS, Pattern[]][];
  private readonly sets = new Map<Pattern[], InstanceType<typeof RE2.Set>>();
  private values: KnownValue[] = [];
  /** Built for the first text, as the values often change several times before it. */
  private known: KnownIndex | undefined;

  constructor(
    rules: Rule[],
    private readonly withRareForms = true,
    cues: string[] = [],
  ) {
    const patterns = rules.map((rule) => new Pattern(rule));
    this.patterns = new Map(patterns.map((pattern) => [pattern.rule.id, pattern]));
    const keywords: Keyword<Trigger>[] = containerSignatures().map((target) => ({ literal: target.literal, target }));
    for (const pattern of patterns) {
      for (const written of pattern.rule.starts ?? pattern.rule.contains ?? []) {
        const literal = Buffer.from(written);
        const keyword = { literal, target: { pattern, length: literal.length } };
        const maimed = maimedKeyword(keyword);
        keywords.push(keyword);
        if (maimed) keywords.push(maimed);
      }
    }
    for (const hint of QUOTED_PRINTABLE_HINTS) keywords.push({ literal: Buffer.from(hint), target: { mail: true } });
    for (const cue of cues) keywords.push({ literal: Buffer.from(cue), target: { cue } });
    this.keywords = new Keywords(keywords);
    this.everywhere = patterns.filter(({ rule }) => !rule.starts && !rule.contains && !rule.within);
    this.byRegion = (Object.keys(REGIONS) as (keyof typeof REGIONS)[])
      .map((region): [keyof typeof REGIONS, Pattern[]] => [
        region,
        patterns.filter(({ rule }) => rule.within === region),
      ])
      .filter(([, within]) => within.length > 0);
  }

  setKnownValues(values: KnownValue[]): void {
    this.values = values;
    this.known = undefined;
  }

  scan(raw: Buffer): TextResult {
    const result = this.scanLevel(raw, 0);
    if (!mayBeForm(raw)) return result;
    const spaced = this.scanLevel(Buffer.from(raw.toString('latin1').replaceAll('+', ' '), 'latin1'), 0);
    const seen = new Map(result.matches.map(({ start, end, rule }) => [`${start} ${end}`, rule]));
    const isNew = (match: Match): boolean =>
      seen.get(`${match.start} ${match.end}`) !== match.rule && !liesInEncodedData(raw, match);
    return {
      ...result,
      matches: result.matches.concat(spaced.matches.filter(isNew)),
      effort: result.effort + spaced.effort,
    };
  }

  private scanLevel(raw: Buffer, depth: number): TextResult {
    this.known ??= new KnownIndex(this.values, this.withRareForms);
    const plain = new Unescaped(raw);
    const text = new Text(plain.text);
    const insideEscapes = plain.marks.length > 0 ? new InsideEscapes(raw, plain) : undefined;
    const result = this.matchRules(text, insideEscapes);
    this.known.search(text, result.matches);
    insideEscapes?.searchRareEscapes(this.keywords);
    const decoded = new Excerpts();
    for (const decode of DECODERS) decode(text, decoded, result.leads);
    if (result.mayBeMail) decodeQuotedPrintable(text.bytes, decoded);
    if (decoded.length > 0) {
      plain.keepMarks();
      this.scanDecoded(decoded, depth, result);
    }
    if (!insideEscapes) return result;
    mapToOriginal(raw, plain, result);
    for (const match of insideEscapes.result.matches) result.matches.push(match);
    for (const lead of insideEscapes.result.leads) result.leads.push(lead);
    result.effort += insideEscapes.result.effort;
    return result;
  }

  matchRules(classified: Text, insideEscapes?: InsideEscapes): TextResult {
    const result = emptyResult();
    const text = classified.bytes;
    const searches = new Map<Pattern, RuleSearch>();
    const searchFor = (pattern: Pattern): RuleSearch => {
      let search = searches.get(pattern);
      if (!search) {
        search = new RuleSearch(pattern, text);
        searches.set(pattern, search);
      }
      return search;
    };
    this.keywords.search(classified, (trigger, offset) => {
      if ('pattern' in trigger) {
        if (trigger.pattern.mayStartAt(text, offset)) searchFor(trigger.pattern).atKeyword(offset, trigger.length);
      } else if ('maimed' in trigger) {
        insideEscapes?.atMaimedKeyword(trigger.maimed, offset);
      } else if ('magic' in trigger) {
        const lead = confirmSignature(trigger, text, offset);
        if (lead) result.leads.push(lead);
      } else if ('mail' in trigger) {
        result.mayBeMail = true;
      } else result.cued = { start: result.cued?.start ?? offset, end: offset + trigger.cue.length };
    });
    for (const pattern of this.everywhere) searchFor(pattern).between(0, text.length);
    for (const [region, patterns] of this.byRegion) {
      const regions = new Stretches(classified);
      REGIONS[region](classified, regions, result);
      if (regions.length === 0) continue;
      const gathered = regions.bytes;
      for (const pattern of this.matching(patterns, gathered)) searchFor(pattern).within(regions, gathered);
    }
    for (const search of searches.values()) search.report(result);
    return result;
  }

  /** One pass tells which of a region's many patterns match at all. */
  private matching(patterns: Pattern[], text: Buffer): Pattern[] {
    if (patterns.length < 3) return patterns;
    const set = this.sets.get(patterns) ?? new RE2.Set(patterns.map(({ rule }) => rule.pattern));
    this.sets.set(patterns, set);
    return set.match(text).map((index) => patterns[index]);
  }

  /** Adds to `result`. It overwrites the text. */
  private scanDecoded(decoded: Excerpts, depth: number, result: TextResult): void {
    const { matches, leads, lists } = result;
    if (depth === LIMITS.encodingDepth) {
      // Runs of a few characters, such as `3333`, decode to their like for ever.
      if (new Set(decoded.text).size < 12) return;
      throw new OverLimit(`encodings are nested more than ${depth} deep`);
    }
    const inner = this.scanLevel(decoded.text, depth + 1);
    result.effort += inner.effort + decoded.length * EFFORT.byteDecoded;
    for (const match of inner.matches) {
      matches.push({
        ...match,
        ...decoded.origin(match),
        encodings: [decoded.at(match.start).encoding.name, ...match.encodings],
      });
    }
    for (const list of inner.lists) lists.push(decoded.origin(list));
    for (const { at } of inner.leads) {
      const { from, encoding } = decoded.at(at);
      leads.push({ at: decoded.origin({ start: at, end: at + 1 }).start, from: from.start, encoding });
    }
  }
}

/** In a form or a query `+` is a space, in base64 it is not: such text is read both ways. */
function mayBeForm(raw: Buffer): boolean {
  const lastPlus = raw.lastIndexOf(0x2b);
  if (lastPlus < 0) return false;
  if (raw.length <= 100) return true;
  // A short text may be a head, or JSON that holds a form.
  if (raw.length > 2048 && (raw.includes(0x20) || raw.includes(0x22))) return false;
  const before = raw.subarray(0, lastPlus);
  return before.includes(0x25) || before.includes(0x3d);
}

// Scans one stretch of bytes that is in memory: unescape, match, decode, and the same again on what was decoded.
import RE2 from 're2';
import { isZlibHeader } from '../containers/zlib.js';
import type { Encoding, Lead } from '../decoders/decoder.js';
import { escapedBytesAt } from '../decoders/escaped-bytes.js';
import { DECODERS } from '../decoders/index.js';
import { KnownIndex } from '../known/known-index.js';
import { LIMITS } from '../limits.js';
import { type KnownValue, type Match, OverLimit, type Rule, type Span } from '../types.js';
import { ALNUM, viewOf } from './bytes.js';
import { liesInEncodedData } from './chance.js';
import { Excerpts } from './excerpts.js';
import { type Keyword, Keywords } from './keywords.js';
import { Pattern } from './pattern.js';
import { REGIONS } from './regions.js';
import { RuleSearch } from './rule-search.js';
import { confirmSignature, containerSignatures, type Signature } from './signatures.js';
import { Text } from './text.js';
import { Unescaped } from './unescape.js';

export interface TextResult {
  matches: Match[];
  leads: Lead[];
  /** Where values of a rule for lists stand close together, be they enough or not. */
  lists: Span[];
}

type Trigger = { pattern: Pattern; length: number } | Signature;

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
  ) {
    const patterns = rules.map((rule) => new Pattern(rule));
    this.patterns = new Map(patterns.map((pattern) => [pattern.rule.id, pattern]));
    const keywords: Keyword<Trigger>[] = containerSignatures().map((target) => ({ literal: target.literal, target }));
    for (const pattern of patterns) {
      for (const literal of pattern.rule.starts ?? pattern.rule.contains ?? [])
        keywords.push({ literal: Buffer.from(literal), target: { pattern, length: literal.length } });
    }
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
    const spaced = this.scanLevel(Buffer.from(raw.map((byte) => (byte === 0x2b ? 0x20 : byte))), 0);
    const seen = new Set(result.matches.map(({ start, value }) => `${start} ${value}`));
    const isNew = (match: Match): boolean =>
      !seen.has(`${match.start} ${match.value}`) && !liesInEncodedData(raw, match);
    return { ...result, matches: result.matches.concat(spaced.matches.filter(isNew)) };
  }

  private scanLevel(raw: Buffer, depth: number): TextResult {
    this.known ??= new KnownIndex(this.values, this.withRareForms);
    const plain = new Unescaped(raw);
    const text = new Text(plain.text);
    const result = this.matchRules(text);
    this.known.search(text, result.matches);
    const insideEscapes = plain.marks.length > 0 && this.searchInsideEscapes(raw, plain);
    this.scanDecoded(text, depth, result);
    if (!insideEscapes) return result;

    for (const span of [...result.matches, ...result.lists]) {
      span.start = plain.originalOffset(span.start);
      span.end = plain.originalOffset(span.end);
    }
    for (const lead of result.leads) {
      const escaped = plain.originalOffset(lead.at + 3) - plain.originalOffset(lead.at) > 3;
      lead.at = plain.originalOffset(lead.at);
      lead.from = plain.originalOffset(lead.from);
      if (escaped) lead.encoding ??= escapedBytesAt(raw, lead.at);
    }
    result.matches = result.matches.concat(insideEscapes.matches);
    result.leads = result.leads.concat(insideEscapes.leads);
    return result;
  }

  matchRules(classified: Text): TextResult {
    const result: TextResult = { matches: [], leads: [], lists: [] };
    const text = classified.bytes;
    const searches = new Map<Pattern, RuleSearch>();
    const searchFor = (pattern: Pattern): RuleSearch => {
      const search = searches.get(pattern) ?? new RuleSearch(pattern, text);
      searches.set(pattern, search);
      return search;
    };
    this.keywords.search(classified, (trigger, offset) => {
      if ('pattern' in trigger) {
        if (trigger.pattern.mayStartAt(text, offset)) searchFor(trigger.pattern).atKeyword(offset, trigger.length);
        return;
      }
      const lead = confirmSignature(trigger, text, offset);
      if (lead) result.leads.push(lead);
    });
    for (const pattern of this.everywhere) searchFor(pattern).between(0, text.length);
    for (const [region, patterns] of this.byRegion) {
      const regions = new Excerpts<null>();
      REGIONS[region](classified, regions);
      if (regions.length === 0) continue;
      const gathered = regions.text;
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
  private scanDecoded(text: Text, depth: number, { matches, leads }: TextResult): void {
    const decoded = new Excerpts<Encoding>();
    for (const decode of DECODERS) decode(text, decoded, leads);
    if (decoded.length === 0) return;
    if (depth === LIMITS.encodingDepth) {
      // Runs of a few characters, such as `3333`, decode to their like for ever.
      if (new Set(decoded.text).size < 12) return;
      throw new OverLimit(`encodings are nested more than ${depth} deep`);
    }
    const inner = this.scanLevel(decoded.text, depth + 1);
    for (const match of inner.matches) {
      matches.push({
        ...match,
        ...decoded.origin(match),
        encodings: [decoded.at(match.start).tag.name, ...match.encodings],
      });
    }
    for (const { at } of inner.leads) {
      const { from, tag } = decoded.at(at);
      leads.push({ at: decoded.origin({ start: at, end: at + 1 }).start, from: from.start, encoding: tag });
    }
  }

  /** In `C:\npm_…` a token begins inside what only looks like an escape. */
  private searchInsideEscapes(raw: Buffer, { text, marks }: Unescaped): TextResult {
    const result: TextResult = { matches: [], leads: [], lists: [] };
    const found = (trigger: Trigger, offset: number): void => {
      if (!('pattern' in trigger) || ALNUM[raw[offset]] === 0) return;
      const search = new RuleSearch(trigger.pattern, raw);
      search.atKeyword(offset, trigger.length);
      search.report(result);
    };
    const { keywords } = this;
    const view = viewOf(raw);
    const last = raw.length - 9;
    for (let index = 0; index < marks.length; index += 2) {
      const end = marks[index + 1];
      if (end <= last) keywords.searchAt(raw, end - 1, view.getInt32(end - 1, true), found);
      if (view.getUint8(end - 2) === 0x5c) continue;
      if (end <= last) keywords.searchAt(raw, end - 2, view.getInt32(end - 2, true), found);
      const after = marks[index];
      if (after >= 2 && isZlibHeader((text[after - 2] << 8) | text[after - 1])) {
        const at =
          index > 0 && marks[index - 2] === after - 1
            ? startOfEscape(marks, index - 2)
            : startOfEscape(marks, index) - 1;
        result.leads.push({ at, from: at, encoding: escapedBytesAt(raw, at) });
      }
    }
    return result;
  }
}

/** The original offset of the one-byte escape that a mark ends. */
function startOfEscape(marks: Int32Array, index: number): number {
  return index === 0 ? marks[0] - 1 : marks[index - 1] + marks[index] - 1 - marks[index - 2];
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

// What is left to do for a text whose escapes were resolved before it was searched.
import { isZlibHeader } from '../containers/zlib.js';
import { escapedBytesAt } from '../decoders/escaped-bytes.js';
import { ALNUM, LETTER } from './bytes.js';
import { BACKSLASH, SHORT_ESCAPES } from './escapes.js';
import type { Keyword, Keywords } from './keywords.js';
import { emptyResult, type RuleTrigger, type TextResult, type Trigger } from './result.js';
import { RuleSearch } from './rule-search.js';
import type { Unescaped } from './unescape.js';

export function mapToOriginal(raw: Buffer, plain: Unescaped, { matches, leads, lists, cued }: TextResult): void {
  for (const span of [...matches, ...lists, ...(cued ? [cued] : [])]) {
    span.start = plain.originalOffset(span.start);
    span.end = plain.originalEnd(span.end);
  }
  for (const lead of leads) {
    const escaped = plain.originalOffset(lead.at + 3) - plain.originalOffset(lead.at) > 3;
    lead.at = plain.originalOffset(lead.at);
    lead.from = plain.originalOffset(lead.from);
    if (escaped) lead.encoding ??= escapedBytesAt(raw, lead.at);
  }
}

/** What `npm_` has become where a backslash stood before it. */
export function maimedKeyword({ literal, target }: Keyword<RuleTrigger>): Keyword<Trigger> | undefined {
  const control = SHORT_ESCAPES[literal[0] | 0x20];
  if (LETTER[literal[0]] === 0 || control === 0 || target.pattern.rule.kind !== 'secret') return undefined;
  return { literal: Buffer.from(literal).fill(control, 0, 1), target: { maimed: target } };
}

/** In `C:\npm_…` a token begins inside what only looks like an escape. And `x%9C` begins zlib data. */
export class InsideEscapes {
  readonly result = emptyResult();

  constructor(
    private readonly raw: Buffer,
    private readonly plain: Unescaped,
  ) {}

  atMaimedKeyword(trigger: RuleTrigger, offset: number): void {
    const start = this.plain.originalOffset(offset + 1) - 1;
    if (this.raw[start - 1] === BACKSLASH) this.atKeyword(trigger, start);
  }

  searchRareEscapes(keywords: Keywords<Trigger>): void {
    const { raw, plain } = this;
    const { text, marks, rareMarks } = plain;
    const found = (trigger: Trigger, offset: number): void => {
      if ('pattern' in trigger && trigger.pattern.rule.kind === 'secret') this.atKeyword(trigger, offset);
    };
    for (let pair = 0; pair < rareMarks.length; pair += 2) {
      for (let index = rareMarks[pair]; index < rareMarks[pair + 1]; index += 2) {
        const end = marks[index + 1];
        if (raw[end - 2] === BACKSLASH) continue;
        const mayGoOn = end <= raw.length - 9 && raw[end] !== BACKSLASH;
        for (let start = end - 2; mayGoOn && start < end; start++)
          keywords.searchAt(raw, start, raw.readInt32LE(start), found);
        const after = marks[index];
        if (after < 2 || !isZlibHeader((text[after - 2] << 8) | text[after - 1])) continue;
        const areBothEscaped = index > 0 && marks[index - 2] === after - 1;
        const at = areBothEscaped ? startOfEscape(marks, index - 2) : startOfEscape(marks, index) - 1;
        this.result.leads.push({ at, from: at, encoding: escapedBytesAt(raw, at) });
      }
    }
  }

  private atKeyword({ pattern, length }: RuleTrigger, offset: number): void {
    if (ALNUM[this.raw[offset]] === 0) return;
    const search = new RuleSearch(pattern, this.raw);
    search.atKeyword(offset, length);
    search.report(this.result);
  }
}

/** The original offset of the one-byte escape that a mark ends. */
function startOfEscape(marks: Int32Array, index: number): number {
  return index === 0 ? marks[0] - 1 : marks[index - 1] + marks[index] - 1 - marks[index - 2];
}

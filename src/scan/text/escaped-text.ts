// What is left to do for a text whose escapes were resolved before it was searched.
import { isZlibHeader } from '../containers/zlib.js';
import { escapedBytesAt } from '../decoders/escaped-bytes.js';
import { ALNUM, viewOf } from './bytes.js';
import type { Keywords } from './keywords.js';
import { emptyResult, type TextResult, type Trigger } from './result.js';
import { RuleSearch } from './rule-search.js';
import type { Unescaped } from './unescape.js';

export function mapToOriginal(raw: Buffer, plain: Unescaped, { matches, leads, lists, cued }: TextResult): void {
  for (const span of [...matches, ...lists, ...(cued ? [cued] : [])]) {
    span.start = plain.originalOffset(span.start);
    span.end = plain.originalOffset(span.end);
  }
  for (const lead of leads) {
    const escaped = plain.originalOffset(lead.at + 3) - plain.originalOffset(lead.at) > 3;
    lead.at = plain.originalOffset(lead.at);
    lead.from = plain.originalOffset(lead.from);
    if (escaped) lead.encoding ??= escapedBytesAt(raw, lead.at);
  }
}

/** In `C:\npm_…` a token begins inside what only looks like an escape. And `x%9C` begins zlib data. */
export function searchInsideEscapes(raw: Buffer, { text, marks }: Unescaped, keywords: Keywords<Trigger>): TextResult {
  const result = emptyResult();
  const found = (trigger: Trigger, offset: number): void => {
    if (!('pattern' in trigger) || trigger.pattern.rule.kind !== 'secret' || ALNUM[raw[offset]] === 0) return;
    const search = new RuleSearch(trigger.pattern, raw);
    search.atKeyword(offset, trigger.length);
    search.report(result);
  };
  const view = viewOf(raw);
  const last = raw.length - 9;
  for (let index = 0; index < marks.length; index += 2) {
    const end = marks[index + 1];
    if (end <= last) keywords.searchAt(raw, end - 1, view.getInt32(end - 1, true), found);
    if (view.getUint8(end - 2) === 0x5c) continue;
    if (end <= last) keywords.searchAt(raw, end - 2, view.getInt32(end - 2, true), found);
    const after = marks[index];
    if (after < 2 || !isZlibHeader((text[after - 2] << 8) | text[after - 1])) continue;
    const areBothEscaped = index > 0 && marks[index - 2] === after - 1;
    const at = areBothEscaped ? startOfEscape(marks, index - 2) : startOfEscape(marks, index) - 1;
    result.leads.push({ at, from: at, encoding: escapedBytesAt(raw, at) });
  }
  return result;
}

/** The original offset of the one-byte escape that a mark ends. */
function startOfEscape(marks: Int32Array, index: number): number {
  return index === 0 ? marks[0] - 1 : marks[index - 1] + marks[index] - 1 - marks[index - 2];
}

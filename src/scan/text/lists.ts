// One address or phone number is ordinary; many that follow each other are a list.
import type { Match } from '../types.js';
import type { TextResult } from './result.js';

/** The most bytes from one value to the next: in any text, and from a field of an export to that of the next record. */
const GAP = { text: 400, records: 3000 };
const CONTACT_FIELD = /(?:mail|phone|mobile)\w*": ?"$/i;
/** Tests have such fields all over, too. */
const MADE_UP = /example|test|555/i;

function gapAfter(text: Buffer, { start, value }: Match): number {
  const isField = CONTACT_FIELD.test(text.toString('latin1', Math.max(0, start - 24), start));
  return isField && !MADE_UP.test(value) ? GAP.records : GAP.text;
}

/** Reports the matches that stand in a list of `least` different values, and where any list may lie. */
export function reportLists(text: Buffer, found: Match[], least: number, result: TextResult): void {
  let first = 0;
  found.forEach((match, index) => {
    const gap = (found[index + 1]?.start ?? Number.POSITIVE_INFINITY) - match.end;
    if (gap <= GAP.text) return;
    const allowed = gapAfter(text, match);
    if (gap <= allowed) return;
    const near = found.slice(first, index + 1);
    first = index + 1;
    // A window's margin shows the next value of a text, but not the next record.
    const end = allowed === GAP.records ? Math.min(text.length, match.end + allowed) : match.end;
    if (near.length > 1) result.lists.push({ start: near[0].start, end });
    if (new Set(near.map(({ value }) => value)).size >= least) for (const listed of near) result.matches.push(listed);
  });
}

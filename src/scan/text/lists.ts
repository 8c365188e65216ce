// One address or phone number is ordinary; many that follow each other are a list.
import type { Match } from '../types.js';
import type { TextResult } from './result.js';

/** The most bytes from one value to the next: in any text, and from a field of an export to that of the next record. */
const GAP = { text: 400, records: 3000 };
const CONTACT_FIELD = /(?:mail|phone|mobile)\w*": ?"$/i;
/** Tests have such fields all over, too. */
const MADE_UP = /example|test|555/i;

function isContactField(text: Buffer, { start, value }: Match): boolean {
  return !MADE_UP.test(value) && CONTACT_FIELD.test(text.toString('latin1', Math.max(0, start - 24), start));
}

interface Chain<Found> {
  matches: Found[];
  /** How far a further record could lie, or 0 where the chain holds none. */
  recordsTo: number;
}

function* chainsOf<Found extends Match>(text: Buffer, found: Found[]): Generator<Chain<Found>> {
  let first = 0;
  let recordsTo = 0;
  for (let index = 0, judged = 0; index < found.length; index++) {
    const { end } = found[index];
    const next = found[index + 1]?.start ?? Number.POSITIVE_INFINITY;
    if (next - end <= GAP.text) continue;
    for (const match of found.slice(judged, index + 1))
      if (end - match.end < GAP.records && isContactField(text, match)) recordsTo = match.end + GAP.records;
    judged = index + 1;
    if (next <= recordsTo) continue;
    yield { matches: found.slice(first, index + 1), recordsTo };
    first = index + 1;
    recordsTo = 0;
  }
}

/**
 * Reports the matches that stand in a list of `least` different values, and where any list may lie. Excuses cost far
 * more than matches, so they are heard only in such a list.
 */
export function reportLists<Found extends Match>(
  text: Buffer,
  found: Found[],
  least: number,
  isExcused: (match: Found) => boolean,
  result: TextResult,
): void {
  const isLong = (matches: Match[]): boolean =>
    matches.length >= least && new Set(matches.map(({ value }) => value)).size >= least;
  for (const rough of chainsOf(text, found)) {
    const unexcused = isLong(rough.matches) && rough.matches.filter((match) => !isExcused(match));
    for (const { matches, recordsTo } of unexcused ? chainsOf(text, unexcused) : [rough]) {
      // A window's margin shows the next value of a text, but not the next record.
      const end = Math.max(matches[matches.length - 1].end, Math.min(text.length, recordsTo));
      if (matches.length > 1) result.lists.push({ start: matches[0].start, end });
      if (unexcused && isLong(matches)) for (const listed of matches) result.matches.push(listed);
    }
  }
}

// What decodes as one text may be several values, or a value and the words next to it. Stuck together, a value has no
// edge for its rule to see. So parts of such a text are read again by themselves.
import { KIB } from '../limits.js';
import { LINE_FEED } from '../text/bytes.js';
import type { Excerpt, Excerpts } from './excerpts.js';
import type { Break } from './locate.js';

/** Words that are no encoded text seldom decode to so many bytes of it. */
const LONGEST_STRAY = 12;
/** Anything longer is a document, and no value. */
const LONGEST_PIECE = 4 * KIB;

export function addReadings(decoded: Excerpts, whole: Excerpt, breaks: Break[]): void {
  const { bytes } = decoded;
  const length = whole.at.end - whole.at.start;
  if (breaks.length === 0 || breaks[0].at >= length) return;
  const first: Break = { at: 0, start: whole.from.start, end: whole.from.start, isWrap: false };
  const last: Break = { at: length, start: whole.from.end, end: whole.from.end, isWrap: false };
  const repeat = (from: Break, to: Break): void =>
    decoded.repeat(whole, { start: from.at, end: to.at }, { start: from.end, end: to.start });

  const endsWithLine = bytes[whole.at.end - 1] === LINE_FEED;
  const sticks = ({ at }: Break): boolean => bytes[whole.at.start + at - 1] > 0x20 && bytes[whole.at.start + at] > 0x20;
  const joints = breaks.filter((gap) => gap.at > 0 && gap.at < length && sticks(gap));
  const starts = joints.filter(({ at }) => at < LONGEST_STRAY && at < length - at);
  const ends = joints.filter(({ at }) => length - at < LONGEST_STRAY && at >= length - at && !endsWithLine);
  for (const start of [first, ...starts])
    for (const end of start === first ? ends : [last, ...ends]) repeat(start, end);

  const cuts = joints.filter(({ isWrap }) => !isWrap);
  if (!cuts.some(({ at }) => at >= LONGEST_STRAY && length - at >= LONGEST_STRAY)) return;
  let start = first;
  for (const end of [...cuts, last]) {
    if (end.at - start.at >= LONGEST_STRAY - 1 && end.at - start.at <= LONGEST_PIECE) repeat(start, end);
    start = end;
  }
}

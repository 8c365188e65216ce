// What decodes as one text may be several values, or a value and the words next to it. Stuck together, a value has no
// edge for its rule to see. So parts of such a text are read again by themselves.
import { KIB } from '../limits.js';
import { LINE_FEED } from '../text/bytes.js';
import { type Excerpt, type Excerpts, evenly, type Locate } from '../text/excerpts.js';
import type { Span } from '../types.js';
import type { Encoding } from './decoder.js';

/** A gap in the original that the decoder went across. */
export interface Break extends Span {
  /** How many bytes were decoded before it. */
  at: number;
  /** The next byte began before it. */
  splitsByte?: boolean;
  /** It is where an encoder would wrap a line. */
  isWrap: boolean;
}

/** Words that are no encoded text seldom decode to so many bytes of it. */
const LONGEST_STRAY = 12;
/** Anything longer is a document, and no value. */
const LONGEST_PIECE = 4 * KIB;

/** For `length` bytes that are spread evenly over each line. */
export function byLines(breaks: Break[], length: number, from: Span): Locate {
  return (inside, direction) => {
    let line = 0;
    for (let high = breaks.length; line < high; ) {
      const middle = (line + high) >> 1;
      const { at, splitsByte } = breaks[middle];
      if (at < inside || (at === inside && direction < 0 && !splitsByte)) line = middle + 1;
      else high = middle;
    }
    const before = line > 0 ? breaks[line - 1] : { at: 0, end: from.start };
    const after = line < breaks.length ? breaks[line] : { at: length, start: from.end };
    return evenly(inside - before.at, after.at - before.at || 1, { start: before.end, end: after.start }, direction);
  };
}

export function addReadings(decoded: Excerpts<Encoding>, whole: Excerpt<Encoding>, breaks: Break[]): void {
  if (breaks.length === 0) return;
  const { bytes } = decoded;
  const length = whole.at.end - whole.at.start;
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

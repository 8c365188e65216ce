// Finds runs of base64, base32 and hex, and the values that begin them.

import { fifteenInARow, Kind, lowestBit, type Text } from '../text/text.js';
import type { Lead } from './decoder.js';
import type { Excerpts } from './excerpts.js';
import { FINDERS, searchRun, searchStretch } from './radix-search.js';
import { PROMISE } from './text-finder.js';

/** How far into a run a value can begin, after `/upload/` or `id-`. */
const HEADS = 64;

/** A bit for each finder whose alphabet has this character. */
const IN_ALPHABETS = new Uint8Array(256).map((_, byte) =>
  FINDERS.reduce((bits, { radix }, index) => bits | (Number(radix.values[byte] >= 0) << index), 0),
);

/** A place in the next run of 15 or more characters, or -1. Most are names: short words, no digit, few capitals or all. */
function nextRun(text: Text, from: number): number {
  const { encoded, number, letter, digit } = Kind;
  let wanted = (0xffff << (from & 7)) & 0xffff;
  for (let at = from & ~7, end = text.length | 0; at < end; at = (at + 16) | 0) {
    const runs = fifteenInARow(text.block(encoded, at)) & wanted;
    wanted = 0xffff;
    if (runs === 0) continue;
    const letters = text.block(letter, at);
    const capitals = letters & text.block(number, at);
    const closeCapitals = capitals & ((capitals >>> 1) | (capitals >>> 2) | (capitals >>> 3));
    const digits = text.block(digit, at);
    const small = letters ^ capitals;
    const unlikeName = runs & ~(fifteenInARow(~(digits | closeCapitals)) & ~fifteenInARow(small));
    if (unlikeName === 0) continue;
    const found = unlikeName & ~(fifteenInARow(~(digits | small)) & ~fifteenInARow(capitals));
    if (found !== 0) return at + lowestBit(found);
  }
  return -1;
}

/** The digits after a number's point, which are too few for a value in hex. Embeddings are made of them. */
function isFraction(text: Text, start: number, end: number): boolean {
  const { digit, alnum } = Kind;
  if (start < 2 || text.byte(start - 1) !== 0x2e || end - start > 21 || text.runEnd(digit, start) !== end) return false;
  const whole = start - 1 - text.runStart(alnum, start - 1);
  return whole > 0 && whole < 8;
}

export function decodeRadixRuns(text: Text, decoded: Excerpts, leads: Lead[]): void {
  const { bytes } = text;
  // A wrapped run is decoded from its first line on; its other lines are then passed over.
  const doneTo = FINDERS.map(() => -PROMISE);
  for (let inside = nextRun(text, 0), end = 0; inside >= 0; inside = nextRun(text, end)) {
    const start = text.runStart(Kind.encoded, inside);
    end = text.runEnd(Kind.encoded, inside);
    if (end - start === 36 ? text.isUuidAt(start) : isFraction(text, start, end)) continue;
    const lastHead = Math.min(end - PROMISE, start + HEADS);
    for (let head = start; head <= lastHead; head = text.runEnd(Kind.alnum, head) + 1) {
      let fitting = IN_ALPHABETS[bytes[head]];
      for (let at = head + 1; at < head + PROMISE && fitting > 1; at++) fitting &= IN_ALPHABETS[bytes[at]] | 1;
      for (let index = 0; fitting >> index !== 0; index++) {
        if (((fitting >> index) & 1) === 0 || head < doneTo[index]) continue;
        const textEnd = FINDERS[index].searchHead(bytes, head, decoded, leads);
        if (!FINDERS[index].isBeyondChance(bytes, head, textEnd)) continue;
        // A `/` before it may be a character of the text.
        if (head > start) searchStretch(bytes, start, start, head + PROMISE - 2, doneTo, decoded);
        if (textEnd > doneTo[index]) doneTo[index] = textEnd;
      }
    }
    searchRun(text, start, end, doneTo, decoded);
  }
}

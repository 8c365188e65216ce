// Finds text in the middle of a run of base64, base32 or hex, at any alignment, without decoding the data around it.
import { fillForPairs, LINE_FEED, RETURN } from '../text/bytes.js';
import { lowestBit, type Text } from '../text/text.js';
import type { Excerpts } from './excerpts.js';
import { RADIXES } from './radix.js';
import { PROMISE, TEXT, TextFinder } from './text-finder.js';

export const FINDERS = RADIXES.map((radix) => new TextFinder(radix));
const [BASE64, UPPER32, LOWER32, HEX] = FINDERS;

/** Shift-and searches side by side, a lane for each finder. Binary digits count only where a run begins. */
const FIRST_LANES = new Int32Array(256).map((_, byte) => BASE64.places[byte] | (HEX.places[byte] << PROMISE));
const SECOND_LANES = new Int32Array(256).map((_, byte) => UPPER32.places[byte] | (LOWER32.places[byte] << PROMISE));
const LANE_STARTS = 1 | (1 << PROMISE);
const LANE_ENDS = LANE_STARTS << (PROMISE - 1);
const BASE64_VALUES = BASE64.radix.values;
/** For two digits: the places in `FIRST_LANES` where they end a byte that is no text, among a stretch's first 8. */
const CONTROL_PLACES = new Int32Array(1 << 12);

/** For each finder and alignment. A short text may be a misreading of another, so it must not hide that. */
const SHORT_TEXT_ENDS = new Int32Array(FINDERS.length * 8);

/** Decodes wherever some characters in a row could encode ASCII. */
export function searchStretch(
  bytes: Buffer,
  run: number,
  start: number,
  end: number,
  doneTo: number[],
  decoded: Excerpts,
): void {
  let first = 0;
  let second = 0;
  let held = 0;
  let characters = 0;
  SHORT_TEXT_ENDS.fill(-PROMISE);
  for (let at = Math.max(start, doneTo[0] - PROMISE) | 0; at < end; at++) {
    const byte = bytes[at];
    if (byte <= 13) continue;
    characters++;
    held = ((held << 6) | BASE64_VALUES[byte]) & 0xfff;
    first = ((first << 1) | LANE_STARTS) & FIRST_LANES[byte] & ~CONTROL_PLACES[held];
    second = ((second << 1) | LANE_STARTS) & SECOND_LANES[byte];
    if (((first | second) & LANE_ENDS) === 0) continue;
    // In the order of FINDERS.
    const promising = ((first >> 14) & 1) | ((second >> 13) & 2) | ((second >> 27) & 4) | ((first >> 26) & 8);
    for (let index = 0; promising >> index !== 0; index++) {
      if (((promising >> index) & 1) === 0) continue;
      const finder = FINDERS[index];
      const alignment = index * 8 + (characters & (finder.radix.group - 1));
      if (at < Math.max(doneTo[index], SHORT_TEXT_ENDS[alignment]) + PROMISE - 4) continue;
      const textEnd = finder.decodeUpTo(bytes, at, run, decoded);
      if (finder.isBeyondChance(bytes, at - PROMISE, textEnd)) doneTo[index] = textEnd;
      else SHORT_TEXT_ENDS[alignment] = textEnd;
    }
    const resume = (Math.max(doneTo[0], doneTo[1], doneTo[2], doneTo[3]) - PROMISE) | 0;
    if (resume <= at) continue;
    at = resume;
    first = second = 0;
  }
}

/** Four bits for each finder: the places in a group, modulo four, where a character can stand. Line breaks have none. */
function placesOf(byte: number): number {
  return [BASE64, UPPER32, LOWER32, HEX].reduce(
    (all, { places }) => (all << 4) | ((places[byte] | (places[byte] >> 4)) & 15),
    0,
  );
}

const earlier = (places: number): number => ((places >> 1) & 0x7777) | ((places << 3) & 0x8888);

/** For two bytes: the places where a word can begin if they are its first half and, in the top bits, its second. */
const PAIR_PLACES = new Int32Array(65_536);
let hasTables = false;

/** Not at the start, as a hook's one short text seldom holds a run. */
function fillTables(): void {
  hasTables = true;
  // A group's three bytes end in its second, third and fourth digit.
  for (let two = 0; two < CONTROL_PLACES.length; two++)
    CONTROL_PLACES[two] =
      0x6ee ^ ((TEXT[two >> 4] * 0x222) | (TEXT[(two >> 2) & 0xff] * 0x444) | (TEXT[two & 0xff] * 0x88));
  // Each hex digit is a base64 digit too, and every second one ends a byte.
  for (let byte = 0; byte < 128; byte++) {
    const [high, low] = Buffer.from(byte.toString(16).padStart(2, '0'));
    if (TEXT[byte] === 0) CONTROL_PLACES[(BASE64_VALUES[high] << 6) | BASE64_VALUES[low]] |= 0x2aaa << PROMISE;
  }
  fillForPairs(PAIR_PLACES, placesOf, (first, second) => {
    const places = first & earlier(second);
    return places | (earlier(earlier(places)) << 16);
  });
}

const lineBreaksIn = (word: number): number => ~(word | (word >> 1)) & 0x20202020;

/**
 * A promising stretch covers three whole words, read across the breaks of long lines. Returns the offset of the third,
 * or of any other break, or `end`.
 */
function nextPromisingWord(text: Text, from: number, end: number): number {
  let last = 0;
  let lastTwo = 0;
  for (let at = from | 0, lineStart = -PROMISE; at < end; at = (at + 4) | 0) {
    let word = text.wordAt(at);
    if (lineBreaksIn(word) !== 0) {
      const kept = lowestBit(lineBreaksIn(word)) >> 3;
      const width = text.byte(at + kept) === RETURN ? 2 : 1;
      const later = -1 << (8 * kept);
      word = (word & ~later) | (text.wordAt(at + width) & later);
      if (lineBreaksIn(word) !== 0 || text.byte(at + kept + width - 1) !== LINE_FEED || at - lineStart < PROMISE)
        return at;
      at = lineStart = (at + width) | 0;
    }
    const places = PAIR_PLACES[word & 0xffff] & (PAIR_PLACES[word >>> 16] >>> 16);
    if ((places & lastTwo) !== 0) return at;
    lastTwo = places & last;
    last = places;
  }
  return end;
}

/** The exact search costs several times as much as the one by words, so it runs only where that has a hit. */
export function searchRun(text: Text, start: number, end: number, doneTo: number[], decoded: Excerpts): void {
  if (!hasTables) fillTables();
  for (let hit = nextPromisingWord(text, start, end); hit < end; ) {
    const from = Math.max(start, hit - PROMISE - 3);
    let to = hit;
    // Hits that are close together make one stretch.
    while (hit < end && hit <= to + PROMISE + 3) {
      to = Math.min(end, hit + PROMISE + 5);
      hit = nextPromisingWord(text, hit + 4, end);
    }
    searchStretch(text.bytes, start, from, to, doneTo, decoded);
  }
}

// Cuts a source into the stretches that are scanned at once. Small ones stay in the processor's cache. Cuts follow the
// content, so that a history which is sent again, even with changes in its middle, falls into the same windows.
import { KIB } from './limits.js';
import type { Source } from './source.js';

export interface Window {
  /** The window's own bytes and a margin on each side. */
  bytes: Buffer;
  /** Where `bytes` begins in the source. */
  base: number;
  /** The window's own stretch of the source. What lies in a margin is a neighbour's to report. */
  start: number;
  end: number;
}

export interface Cutting {
  least: number;
  /** How much of its neighbours a window takes in. Both sides of a cut are read twice. */
  margin: number;
  /** The first place from `from` on where a long value can hardly lie across, or -1. */
  find(bytes: Buffer, from: number): number;
}

export const MOST = 128 * KIB;
const CHOOSY_FOR = 10 * KIB;
/** After a cut that had to be made just anywhere. */
const BLIND_MARGIN = 17 * KIB;
const BRACE = 0x7d;

/** No key file and no encoding has a brace in it. */
export const AT_BRACES: Cutting = { least: 64 * KIB, margin: 512, find: (bytes, from) => bytes.indexOf(BRACE, from) };

const OBJECT_END = Buffer.from('"}');

/** Only a value that is spread on purpose goes on past the end of a JSON string and of its object. */
export const REPEATABLY: Cutting = {
  least: 16 * KIB,
  margin: 256,
  find(bytes, from) {
    for (let at = bytes.indexOf(OBJECT_END, from); at >= 0; at = bytes.indexOf(OBJECT_END, at + 2)) {
      if (bytes[at - 1] === 0x5c) continue;
      const around = bytes.readInt32LE(at - 4) ^ bytes.readInt32LE(at - 24) ^ bytes.readInt32LE(at - 64);
      if (Math.imul(around, 0x9e3779b1 | 0) < 0 || at - from > CHOOSY_FOR) return at + 2;
    }
    return -1;
  },
};

export function windowAt(source: Source, start: number, floor: number, { least, margin, find }: Cutting): Window {
  const base = Math.max(floor, start - margin);
  const own = start - base;
  // Most cuts come soon, and reading a file costs.
  for (let most = Math.min(least, MOST); ; most = MOST) {
    const bytes = source.read(base, own + most + BLIND_MARGIN);
    const cut = own + least < bytes.length ? find(bytes, own + least) : -1;
    if (cut >= 0 && cut + 2 * margin < bytes.length)
      return { bytes: bytes.subarray(0, cut + margin), base, start, end: base + cut };
    if (base + bytes.length === source.size) return { bytes, base, start, end: source.size };
    if (most === MOST) return { bytes, base, start, end: start + MOST };
  }
}

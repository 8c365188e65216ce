/** 1 at each byte that belongs, 0 elsewhere. */
export type ByteClass = Uint8Array;

const EVERY_BYTE = String.fromCharCode(...new Uint8Array(256).keys());

export function byteClass(pattern: RegExp): ByteClass {
  const table = new Uint8Array(256);
  for (const member of EVERY_BYTE.match(new RegExp(pattern, 'g')) ?? []) table[member.charCodeAt(0)] = 1;
  return table;
}

/** Each byte's place in one of the alphabets, or -1. */
export function digitValues(...alphabets: string[]): Int8Array {
  const table = new Int8Array(256).fill(-1);
  for (const alphabet of alphabets) {
    for (let value = 0; value < alphabet.length; value++) table[alphabet.charCodeAt(value)] = value;
  }
  return table;
}

export const ALNUM = byteClass(/[A-Za-z0-9]/);
export const DIGIT = byteClass(/[0-9]/);
export const LETTER = byteClass(/[A-Za-z]/);
export const HEX_VALUE = digitValues('0123456789abcdef', '0123456789ABCDEF');
export const LINE_FEED = 10;
export const RETURN = 13;

export function runEnd(text: Buffer, from: number, to: number, members: ByteClass): number {
  let end = from;
  while (end < to && members[text[end]] === 1) end++;
  return end;
}

export function runStart(text: Buffer, before: number, floor: number, members: ByteClass): number {
  let start = before;
  while (start > floor && members[text[start - 1]] === 1) start--;
  return start;
}

/** All zero between calls. */
const COUNTS = new Int32Array(65_536);

export function entropy(value: string): number {
  for (let at = 0; at < value.length; at++) COUNTS[value.charCodeAt(at)]++;
  let bits = 0;
  for (let at = 0; at < value.length; at++) {
    const share = COUNTS[value.charCodeAt(at)] / value.length;
    COUNTS[value.charCodeAt(at)] = 0;
    if (share > 0) bits -= share * Math.log2(share);
  }
  return bits;
}

export function countIn(text: Buffer, from: number, to: number, members: ByteClass): number {
  let count = 0;
  for (let at = from; at < to; at++) count += members[text[at]];
  return count;
}

/** Fills a table for two bytes, the first one lowest. Bytes of one value share a row, which makes this quick. */
export function fillForPairs(
  table: Int32Array | Uint16Array | Uint8Array,
  valueFor: (byte: number) => number,
  join: (first: number, second: number) => number,
): void {
  const values = new Int32Array(256).map((_, byte) => valueFor(byte));
  values.forEach((value, second) => {
    const model = values.indexOf(value) << 8;
    if (model < second << 8) table.copyWithin(second << 8, model, model + 256);
    else for (let first = 0; first < 256; first++) table[model | first] = join(values[first], value);
  });
}

export const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

export const BASE58 = '123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz';

// Characters that an escape stood for. `Buffer.write` would take most of the time for Chinese in JSON.

/** Of a code past ASCII. Returns where it ends. */
export function writeCharacter(bytes: Buffer, start: number, code: number): number {
  const more = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  bytes[start] = (0xff80 >> more) | (code >> (6 * more));
  for (let index = 1; index <= more; index++) bytes[start + index] = 0x80 | ((code >> (6 * (more - index))) & 0x3f);
  return start + more + 1;
}

export const SURROGATE_BYTES = 3;
export const isLowSurrogate = (code: number): boolean => code >= 0xdc00 && code <= 0xdfff;

/** JSON escapes a character past U+FFFF as two halves. The whole, if `code` ends the half before `end`; else 0. */
export function joinSurrogates(bytes: Buffer, end: number, code: number): number {
  if (!isLowSurrogate(code) || bytes[end - 3] !== 0xed || bytes[end - 2] >> 4 !== 0xa) return 0;
  return 0x10000 + (((bytes[end - 2] & 0xf) << 16) | ((bytes[end - 1] & 0x3f) << 10) | (code & 0x3ff));
}

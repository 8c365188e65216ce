// V8 reads memory that it knows as a constant far faster, and what is reused stays in the processor's cache. So one
// text after another is worked on here. Pages that are never touched cost nothing.
import { LIMITS, MIB } from '../limits.js';
import { OverLimit } from '../types.js';

/** Room after a text, for loops that read ahead. */
export const PADDING = 128;
export const MEMORY = new ArrayBuffer(LIMITS.textBytes + PADDING);
const BYTES = new Uint8Array(MEMORY);

export function load(bytes: Buffer, offset: number): void {
  if (bytes.length > LIMITS.textBytes)
    throw new OverLimit(`a part of it decodes to more than ${LIMITS.textBytes / MIB} MiB of text`);
  BYTES.set(bytes, offset);
}

import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { KIB, MIB } from './limits.js';

/** Bytes that can be read at any offset, in memory or in a file. */
export interface Source {
  readonly size: number;
  /** Set where the bytes are a whole file, which another thread can then read. */
  readonly fd?: number;
  /** Returns fewer bytes only at the end. */
  read(start: number, length: number): Buffer;
}

export function bufferSource(bytes: Buffer): Source {
  return { size: bytes.length, read: (start, length) => bytes.subarray(start, start + length) };
}

export function fileSource(fd: number, size: number): Source {
  return { size, fd, read: (start, length) => readAt(fd, start, Math.min(length, size - start)) };
}

export function slice(source: Source, start: number, end: number): Source {
  const size = Math.max(0, Math.min(end, source.size) - start);
  return { size, read: (from, length) => source.read(start + from, Math.max(0, Math.min(length, size - from))) };
}

export function* chunksOf(source: Source, start = 0, length = 256 * KIB): Generator<Buffer> {
  for (let offset = start; offset < source.size; offset += length) yield source.read(offset, length);
}

export function indexIn(source: Source, needle: Buffer, from: number): number {
  for (let offset = from, step = 4 * KIB; offset < source.size; offset += step, step = Math.min(step * 2, MIB)) {
    const found = source.read(offset, step + needle.length).indexOf(needle);
    if (found >= 0) return offset + found;
  }
  return -1;
}

function readAt(fd: number, start: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(Math.max(0, length));
  if (bytes.length > 0 && fs.readSync(fd, bytes, 0, length, start) < length) throw new Error('the file shrank');
  return bytes;
}

const EMPTY: Buffer = Buffer.alloc(0);
const SPOOL_MEMORY = 16 * MIB;
const ALL_SPOOLS_MEMORY = 64 * MIB;
let heldInMemory = 0;

/** Fresh memory costs a page fault for every 4 kB, and a conversation needs the same amount for each turn. */
const SPARE = { least: 64 * KIB, count: 2 };
const spare: Buffer[] = [];

function spareOf(capacity: number): Buffer | undefined {
  const memory = capacity >= SPARE.least ? spare.pop() : undefined;
  return memory && memory.length >= capacity ? memory : undefined;
}

/** A growing source: in memory while small, then in a private file that has no name. */
export class Spool implements Source {
  size = 0;
  fd: number | undefined;
  private memory: Buffer = EMPTY;
  private closed = false;

  constructor(private readonly expectedSize = 0) {}

  write(bytes: Uint8Array): void {
    if (this.fd === undefined && this.size + bytes.length > this.memory.length) this.grow(this.size + bytes.length);
    if (this.fd === undefined) this.memory.set(bytes, this.size);
    else fs.writeFileSync(this.fd, bytes);
    this.size += bytes.length;
  }

  read(start: number, length: number): Buffer {
    // A late reader must not take nothing for the rest of the bytes.
    if (this.closed) throw new Error('the body is gone');
    const end = Math.min(start + length, this.size);
    return this.fd === undefined ? this.memory.subarray(start, end) : readAt(this.fd, start, end - start);
  }

  /** With `reusable`, the caller promises that nothing will read the bytes that `read` has returned. */
  close(reusable = false): void {
    if (reusable && this.memory.length >= SPARE.least && spare.length < SPARE.count) spare.push(this.memory);
    // Freeing a large file takes long enough to hold up other requests.
    if (this.fd !== undefined) fs.close(this.fd, () => {});
    this.closed = true;
    this.fd = undefined;
    this.hold(EMPTY);
  }

  private grow(needed: number): void {
    const capacity = Math.max(needed, this.expectedSize, Math.min(this.memory.length * 4, SPOOL_MEMORY));
    const fits = capacity <= SPOOL_MEMORY && heldInMemory + capacity <= ALL_SPOOLS_MEMORY;
    if (fits || capacity <= 64 * KIB) {
      const larger = spareOf(capacity) ?? Buffer.allocUnsafe(capacity + (capacity >= SPARE.least ? capacity >> 2 : 0));
      this.memory.copy(larger, 0, 0, this.size);
      this.hold(larger);
      return;
    }
    const file = path.join(os.tmpdir(), `outgate-${randomUUID()}`);
    this.fd = fs.openSync(file, 'wx+', 0o600);
    fs.unlinkSync(file);
    fs.writeFileSync(this.fd, this.memory.subarray(0, this.size));
    this.hold(EMPTY);
  }

  private hold(memory: Buffer): void {
    heldInMemory += memory.length - this.memory.length;
    this.memory = memory;
  }
}

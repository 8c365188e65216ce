// At a fault, node:zlib drops its latest output, though `gzip -d` hands that to the receiver. A wrong checksum would
// so hide a secret. pako is slower and keeps it.
import { setImmediate } from 'node:timers/promises';
import { KIB } from '../limits.js';
import { chunksOf, type Source } from '../source.js';
import type { Write } from './expand.js';

let pako: typeof import('pako') | undefined;
/** Filled and written in one go, so all streams can share it. */
const output = new Uint8Array(64 * KIB);

/** Writes what a broken deflate stream yields, except its first `written` bytes. Negative `windowBits` mean raw. */
export async function salvage(
  source: Source,
  start: number,
  windowBits: number,
  written: number,
  write: Write,
): Promise<void> {
  pako ??= await import('pako');
  const stream = new pako.ZStream();
  pako.zlibInflateInit2(stream, windowBits);
  stream.output = output;
  for (const chunk of chunksOf(source, start, 16 * KIB)) {
    [stream.input, stream.next_in, stream.avail_in] = [chunk, 0, chunk.length];
    do {
      const known = Math.max(0, written - stream.total_out);
      [stream.next_out, stream.avail_out] = [0, output.length];
      const status = pako.zlibInflate(stream, pako.Z_NO_FLUSH);
      write(output.subarray(known, stream.next_out), stream.next_out);
      if (status !== pako.Z_OK && status !== pako.Z_BUF_ERROR) return;
      await setImmediate();
    } while (stream.avail_out === 0);
  }
}

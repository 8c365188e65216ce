// The formats that node:zlib reads.
import type { Transform } from 'node:stream';
import zlib from 'node:zlib';
import { KIB, MIB } from '../limits.js';
import { chunksOf, type Source } from '../source.js';
import { type Expander, inTurn, type Write } from './expand.js';
import { salvage } from './salvage.js';

type Stream = Transform & zlib.Zlib;

interface Codec {
  atOnce(input: Buffer, options: zlib.ZlibOptions): Buffer;
  streaming(options: zlib.ZlibOptions): Stream;
}

const SMALL_INPUT = 64 * KIB;

const isBadData = (error: unknown): boolean => (error as NodeJS.ErrnoException).code === 'Z_DATA_ERROR';

/**
 * Archives hold many small members, for which the thread pool costs more than the work. Returns nothing where the
 * stream is too long for this, or is cut short.
 */
function expandAtOnce({ atOnce }: Codec, source: Source, start: number, write: Write): number | undefined {
  const input = source.read(start, SMALL_INPUT);
  // Small buffers come from Node's pool.
  const chunkSize = Math.min(zlib.constants.Z_MIN_CHUNK + 8 * input.length, 16 * KIB);
  const options = { info: true, chunkSize, maxOutputLength: MIB };
  let result: { buffer: Buffer; engine: zlib.Zlib };
  try {
    result = atOnce(input, options) as unknown as typeof result;
  } catch (error) {
    if (isBadData(error)) throw error;
    return undefined;
  }
  write(result.buffer);
  return start + result.engine.bytesWritten;
}

async function expandInChunks({ streaming }: Codec, source: Source, start: number, write: Write): Promise<number> {
  const stream = streaming({ chunkSize: 256 * KIB });
  const feeding = feed(stream, source, start);
  try {
    for await (const bytes of stream) write(bytes);
  } finally {
    stream.destroy();
    await feeding;
  }
  return start + stream.bytesWritten;
}

async function feed(stream: Stream, source: Source, start: number): Promise<void> {
  const closed = new Promise((resolve) => stream.once('close', resolve));
  let fed = 0;
  try {
    for (const chunk of chunksOf(source, start, SMALL_INPUT)) {
      await Promise.race([new Promise((resolve) => stream.write(chunk, resolve)), closed]);
      fed += chunk.length;
      if (stream.destroyed || stream.bytesWritten < fed) break;
    }
    if (!stream.destroyed) stream.end();
  } catch (error) {
    stream.destroy(error as Error);
  }
}

function inflater(codec: Codec, windowBits: number): Expander {
  return async (source, start, write) => {
    let written = 0;
    const count: Write = (bytes) => {
      written += bytes.length;
      write(bytes);
    };
    try {
      return expandAtOnce(codec, source, start, write) ?? (await expandInChunks(codec, source, start, count));
    } catch (error) {
      if (isBadData(error)) await salvage(source, start, windowBits, written, write);
      throw error;
    }
  };
}

export const inflateRaw = inflater({ atOnce: zlib.inflateRawSync, streaming: zlib.createInflateRaw }, -15);
export const inflate = inflater({ atOnce: zlib.inflateSync, streaming: zlib.createInflate }, 15);

const BROTLI: Codec = { atOnce: zlib.brotliDecompressSync, streaming: zlib.createBrotliDecompress };

export const unbrotli: Expander = async (source, start, write) =>
  expandAtOnce(BROTLI, source, start, write) ?? inTurn(() => expandInChunks(BROTLI, source, start, write));

// The formats that node:zlib reads.
import type { Transform } from 'node:stream';
import zlib from 'node:zlib';
import { KIB, MIB } from '../limits.js';
import { chunksOf, type Source } from '../source.js';
import { type Expander, inTurn } from './expand.js';

interface Codec {
  atOnce(input: Buffer, options: zlib.ZlibOptions): Buffer;
  streaming(options: zlib.ZlibOptions): Transform & zlib.Zlib;
  run?: typeof inTurn;
}

const SMALL_INPUT = 64 * KIB;

function expander({ atOnce, streaming, run = (work) => work() }: Codec): Expander {
  return async (source, start, write) => {
    let small: { buffer: Buffer; engine: zlib.Zlib } | undefined;
    try {
      // Archives hold many small members, for which the thread pool costs more than the work.
      const options = { info: true, maxOutputLength: MIB };
      small = atOnce(source.read(start, SMALL_INPUT), options) as unknown as typeof small;
    } catch {
      // Too large, or broken; the stream tells which, and yields what can be read.
    }
    if (small) {
      write(small.buffer);
      return start + small.engine.bytesWritten;
    }
    return run(async () => {
      const stream = streaming({ chunkSize: 256 * KIB });
      const feeding = feed(stream, source, start);
      try {
        for await (const bytes of stream) write(bytes);
      } finally {
        stream.destroy();
        await feeding;
      }
      return start + stream.bytesWritten;
    });
  };
}

async function feed(stream: Transform & zlib.Zlib, source: Source, start: number): Promise<void> {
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

export const inflateRaw = expander({ atOnce: zlib.inflateRawSync, streaming: zlib.createInflateRaw });
export const inflate = expander({ atOnce: zlib.inflateSync, streaming: zlib.createInflate });
export const unbrotli = expander({
  atOnce: zlib.brotliDecompressSync,
  streaming: zlib.createBrotliDecompress,
  run: inTurn,
});

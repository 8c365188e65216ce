// The .xz file format, version 1.
import { setImmediate } from 'node:timers/promises';
import { crc32 } from 'node:zlib';
import { chunksOf, indexIn, type Source, slice } from '../source.js';
import { Uninspectable } from '../types.js';
import { type Container, magic } from './container.js';
import { type Expander, inspectExpanded, type Write } from './expand.js';

const MAGIC = magic('\xfd7zXZ\0');
const HEADER = 12;
/** XZ_BUF_ERROR, in the decoder's message. */
const OUT_OF_INPUT = '8';

/** Programs that read xz hold the magic as a constant; a real header has a checksum of its flags. */
function hasHeader(source: Source, start: number): boolean {
  const head = source.read(start, HEADER);
  return (
    head.length === HEADER && head.subarray(0, 6).equals(MAGIC) && crc32(head.subarray(6, 8)) === head.readUInt32LE(8)
  );
}

/** The footer repeats the header's two flag bytes before "YZ", and the index that it points back to begins with a zero. */
function streamEnd(source: Source, start: number): number | undefined {
  const footer = Buffer.concat([source.read(start + 6, 2), magic('YZ')]);
  for (let at = indexIn(source, footer, start + HEADER); at >= 0; at = indexIn(source, footer, at + 1)) {
    const index = at - 8 - (source.read(at - 4, 4).readUInt32LE() + 1) * 4;
    if ((at - start) % 4 === 0 && index > start && source.read(index, 1)[0] === 0) return at + footer.length;
  }
  return undefined;
}

/** The decoder takes whatever follows a stream for damage, so it must be given no more. */
async function expandStream(stream: Source, hasFooter: boolean, write: Write): Promise<void> {
  const { XzReadableStream } = (await import('xz-decompress')).default;
  const chunks = chunksOf(stream);
  const input = new ReadableStream<Uint8Array>(
    { pull: (controller) => controller.enqueue(chunks.next().value ?? new Uint8Array()) },
    { highWaterMark: 0 },
  );
  try {
    for await (const bytes of new XzReadableStream(input) as unknown as AsyncIterable<Uint8Array>) {
      // The decoder never lets other requests run. Nor may it be cancelled in the middle of a step, as a throw would.
      await setImmediate();
      write(bytes);
    }
  } catch (error) {
    const code = /error code (\d+)$/.exec((error as Error).message)?.[1];
    if (code === undefined) throw error;
    if (code === OUT_OF_INPUT && !hasFooter) return;
    // Some of the output is lost, and the receiver may well get at that.
    throw new Uninspectable('an xz stream that is damaged, or has a filter or a SHA-256 check');
  }
}

const unxz: Expander = async (source, start, write) => {
  if (!hasHeader(source, start)) throw new Error('it has no xz header');
  let end = start;
  do {
    const next = streamEnd(source, end);
    await expandStream(slice(source, end, next ?? source.size), next !== undefined, write);
    if (next === undefined) throw new Error('it is cut short');
    end = next;
  } while (hasHeader(source, end));
  return end;
};

export const xz: Container = {
  name: 'xz',
  magics: [MAGIC],
  open: (source, start, opening) => inspectExpanded(unxz, source, start, opening),
};

import { Readable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { chunksOf, indexIn, type Source, slice } from '../source.js';
import { type Container, magic } from './container.js';
import { type Expander, inspectExpanded } from './expand.js';

const MAGIC = magic('\xfd7zXZ\0');

/** The footer repeats the header's two flag bytes before "YZ", and the index that it points back to begins with a zero. */
function streamEnd(source: Source, start: number): number {
  const footer = Buffer.concat([source.read(start + 6, 2), magic('YZ')]);
  for (let at = indexIn(source, footer, start + 12); at >= 0; at = indexIn(source, footer, at + 1)) {
    const index = at - 8 - (source.read(at - 4, 4).readUInt32LE() + 1) * 4;
    if ((at - start) % 4 === 0 && index > start && source.read(index, 1)[0] === 0) return at + footer.length;
  }
  throw new Error('it is cut short');
}

const unxz: Expander = async (source, start, write) => {
  const { XzReadableStream } = (await import('xz-decompress')).default;
  let end = start;
  do {
    const stream = slice(source, end, streamEnd(source, end));
    const input = Readable.toWeb(Readable.from(chunksOf(stream))) as ReadableStream<Uint8Array>;
    for await (const bytes of new XzReadableStream(input) as unknown as AsyncIterable<Uint8Array>) {
      // The decoder never lets other requests run. Nor may it be cancelled in the middle of a step, as a throw would.
      await setImmediate();
      write(bytes);
    }
    end += stream.size;
  } while (source.read(end, MAGIC.length).equals(MAGIC));
  return end;
};

export const xz: Container = {
  name: 'xz',
  magics: [MAGIC],
  open: (source, start, opening) => inspectExpanded(unxz, source, start, opening),
};

// RFC 8878. Frames are walked here and fed block by block, so that neither a window nor one push can be huge.
import { setImmediate } from 'node:timers/promises';
import { KIB, LIMITS, MIB } from '../limits.js';
import type { Source } from '../source.js';
import { Uninspectable } from '../types.js';
import { type Container, magic } from './container.js';
import { type Expander, inspectExpanded, inTurn, type Write } from './expand.js';

const MAGIC = magic('\x28\xb5\x2f\xfd');
const RLE_BLOCK = 1;
const RESERVED_FLAG = 8;
const LARGEST_BLOCK = 128 * KIB;
/** That of the default level. */
const USUAL_WINDOW = 2 * MIB;
/** A full block, of 128 KiB, pays for the largest window. */
const WINDOW_BYTES_PER_COST = 512;

interface Header {
  end: number;
  checksum: number;
  window: number;
}

function readHeader(source: Source, start: number): Header {
  const head = source.read(start, 18);
  if (!head.subarray(0, 4).equals(MAGIC)) throw new Error('it has no zstd header');
  const single = (head[4] >> 5) & 1;
  const dictionaryAt = 6 - single;
  const sizeAt = dictionaryAt + [0, 1, 2, 4][head[4] & 3];
  const sizeBytes = [single, 2, 4, 8][head[4] >> 6];
  // An id of zero names no dictionary (3.1.1.1.3).
  if (head.subarray(dictionaryAt, sizeAt).some(Boolean)) throw new Error('it needs a dictionary');
  const window = single
    ? Number(sizeBytes === 8 ? head.readBigUInt64LE(sizeAt) : head.readUIntLE(sizeAt, sizeBytes))
    : 2 ** (10 + (head[5] >> 3)) * (1 + (head[5] & 7) / 8);
  // A large file holds the magic by chance, and that must not count as a frame with too large a window.
  const block = source.read(start + sizeAt + sizeBytes, 3).readUIntLE(0, 3);
  if (head[4] & RESERVED_FLAG || block >> 3 > LARGEST_BLOCK) throw new Error('it has no zstd header');
  if (window > LIMITS.residentBytes) throw new Uninspectable(`a zstd window is over ${LIMITS.residentBytes / MIB} MiB`);
  return { end: start + sizeAt + sizeBytes, checksum: head[4] & 4, window };
}

async function expandFrame(source: Source, start: number, header: Header, write: Write): Promise<number> {
  const { Decompress } = await import('fzstd');
  // The decoder moves its whole window for each block, however small the block is.
  const leastCost = Math.ceil(header.window / WINDOW_BYTES_PER_COST);
  const decoder = new Decompress((bytes) => write(bytes, Math.max(bytes.length, leastCost)));
  let end = header.end;
  for (let last = 0, fed = start; !last; fed = end) {
    const block = source.read(end, 3).readUIntLE(0, 3);
    last = block & 1;
    end += 3 + (((block >> 1) & 3) === RLE_BLOCK ? 1 : block >> 3);
    if (end > source.size) throw new Error('it is cut short');
    const bytes = source.read(fed, end - fed);
    // The decoder only skips the checksum. Where that is missing, the last block must still come out.
    decoder.push(last ? Buffer.concat([bytes, Buffer.alloc(header.checksum)]) : bytes, last === 1);
    await setImmediate();
  }
  if (end + header.checksum > source.size) throw new Error('it is cut short');
  return end + header.checksum;
}

export const unzstd: Expander = async (source, start, write) => {
  let frame = start;
  do {
    const header = readHeader(source, frame);
    const expand = (): Promise<number> => expandFrame(source, frame, header, write);
    frame = await (header.window > USUAL_WINDOW ? inTurn(expand) : expand());
  } while (source.read(frame, 4).equals(MAGIC));
  return frame;
};

export const zstd: Container = {
  name: 'zstd',
  magics: [MAGIC],
  open: (source, start, opening) => inspectExpanded(unzstd, source, start, opening),
};

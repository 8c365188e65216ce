// The library's stream would hold a block's output, up to 46 MB, in an array of numbers, and does not tell where
// it ends. So its block decoder is driven here.
import { setImmediate } from 'node:timers/promises';
import type { BlockDecoder } from '@openpgp/unbzip2-stream/lib/bzip2.js';
import { KIB, MIB } from '../limits.js';
import type { Source } from '../source.js';
import { Uninspectable } from '../types.js';
import { BitReader } from './bit-reader.js';
import { type Container, magic } from './container.js';
import { type Expander, inspectExpanded, NOTHING, type Write } from './expand.js';

/** The level, then the mark of a block or of an empty stream's end. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: a binary header
const HEADER = /^BZh[1-9](?:1AY&SY|\x17rE8P\x90)/;
const SYMBOLS_PER_LEVEL = 100_000;
/** No encoder needs more, and a code table can be padded without end while nothing else runs. */
const LONGEST_BLOCK = 4 * MIB;
/** One bit can make the decoder move 255 table entries, so input counts against the limit of expansion too. */
const COST_PER_INPUT_BYTE = 32;

/** A block is decoded in one go, so all streams can share these. */
let scratch: { symbols: Int32Array; output: Buffer } | undefined;

const isHeader = (head: Buffer): boolean => head[0] === 0x42 && HEADER.test(head.toString('latin1', 0, 10));

/** Returns the stream's checksum so far, or null at its end. */
function expandBlock(decoder: BlockDecoder, input: BitReader, level: number, sum: number, write: Write): number | null {
  scratch ??= { symbols: new Int32Array(9 * SYMBOLS_PER_LEVEL), output: Buffer.allocUnsafe(256 * KIB) };
  const { symbols, output } = scratch;
  const start = input.offset;
  let length = 0;
  const put = (byte: number): void => {
    output[length++] = byte;
    if (length < output.length) return;
    length = 0;
    write(output);
  };
  input.limit = start + LONGEST_BLOCK;
  try {
    return decoder.decompress(input.read, put, symbols, level * SYMBOLS_PER_LEVEL, sum);
  } catch (error) {
    // bzip2 itself still reads these.
    if (/obsolete/.test((error as Error).message)) throw new Uninspectable('a randomised bzip2 block');
    if (input.offset >= input.limit) throw new Uninspectable(`a bzip2 block is over ${LONGEST_BLOCK / MIB} MiB`);
    throw error;
  } finally {
    write(output.subarray(0, length));
    write(NOTHING, (input.offset - start) * COST_PER_INPUT_BYTE);
  }
}

async function expandStream(source: Source, start: number, write: Write): Promise<number> {
  const { default: decoder } = await import('@openpgp/unbzip2-stream/lib/bzip2.js');
  const input = new BitReader(source, start);
  const level = decoder.header(input.read);
  for (let sum: number | null = 0; sum !== null; await setImmediate()) {
    sum = expandBlock(decoder, input, level, sum, write);
  }
  return input.offset;
}

export const unbzip2: Expander = async (source, start, write) => {
  let end = start;
  do end = await expandStream(source, end, write);
  while (isHeader(source.read(end, 10)));
  return end;
};

export const bzip2: Container = {
  name: 'bzip2',
  magics: [magic('BZh')],
  recognises: isHeader,
  open: (source, start, opening) => inspectExpanded(unbzip2, source, start, opening),
};

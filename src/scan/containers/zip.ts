// PKWARE's APPNOTE 4.3.7. Local headers are read in order, since the central directory need not list every entry.
import { indexIn, type Source, slice } from '../source.js';
import { Uninspectable } from '../types.js';
import { unbzip2 } from './bzip2.js';
import { type Container, inspectFields, magic, type Opening } from './container.js';
import { type Expander, inspectExpanded } from './expand.js';
import { inflateRaw } from './node-zlib.js';
import { unzstd } from './zstd.js';

const MAGIC = magic('PK\x03\x04');
const DESCRIPTOR = magic('PK\x07\x08');
const FLAGS = { encrypted: 1, sizesFollow: 8 };
const STORED = 0;
const METHODS: Record<number, Expander | undefined> = { 8: inflateRaw, 12: unbzip2, 93: unzstd };

async function openEntry(source: Source, start: number, opening: Opening): Promise<number> {
  const head = source.read(start, 30);
  const [flags, method, nameLength] = [head.readUInt16LE(6), head.readUInt16LE(8), head.readUInt16LE(26)];
  const fields = source.read(start + 30, nameLength + head.readUInt16LE(28));
  const name = fields.toString('utf8', 0, nameLength);
  const data = start + 30 + fields.length;
  await inspectFields(fields, opening);
  if (flags & FLAGS.encrypted) throw new Uninspectable('an encrypted zip archive');
  const expand = METHODS[method];
  if (!expand && method !== STORED) throw new Uninspectable(`a zip archive with compression method ${method}`);

  let end: number;
  if (expand) end = await inspectExpanded(expand, source, data, opening, name);
  else {
    const size = head.readUInt32LE(18);
    const unknown = size === 0xffffffff || (size === 0 && flags & FLAGS.sizesFollow);
    end = unknown ? storedEnd(source, data, opening) : data + size;
    await opening.inspect({ name, source: slice(source, data, end) });
  }
  if (!(flags & FLAGS.sizesFollow)) return end;
  const descriptor = [16, 12, 24].find((length) => source.read(end + length, 4).equals(MAGIC));
  if (descriptor) await inspectFields(source.read(end, descriptor), opening);
  return end + (descriptor ?? 0);
}

/** A streamed entry without compression ends at the descriptor that gives its own size. */
function storedEnd(source: Source, data: number, opening: Opening): number {
  for (let at = indexIn(source, DESCRIPTOR, data); at >= 0; at = indexIn(source, DESCRIPTOR, at + 1)) {
    if (source.read(at + 8, 4).readUInt32LE() === at - data) return at;
  }
  // Each further entry could ask for the same search.
  opening.spend(Math.max(0, source.size - data));
  return data;
}

export const zip: Container = {
  name: 'zip',
  magics: [MAGIC],
  // Programs that read zip hold the magic as a constant; a real header has a version and a name.
  recognises: (head) =>
    head.length > 30 &&
    head.subarray(0, 4).equals(MAGIC) &&
    head[4] <= 63 &&
    head[9] === 0 &&
    head[8] < 100 &&
    head[26] + head[27] > 0 &&
    head[27] < 8 &&
    head[30] >= 0x20,
  async open(source, start, opening) {
    let end = start;
    do end = await openEntry(source, end, opening);
    while (source.read(end, 4).equals(MAGIC));
    return end;
  },
};

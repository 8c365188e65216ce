// RFC 1952.
import { setImmediate } from 'node:timers/promises';
import { MIB } from '../limits.js';
import { indexIn, type Source, Spool, slice } from '../source.js';
import { type Container, magic } from './container.js';
import { type Expander, inspectExpanded } from './expand.js';
import { inflateRaw } from './node-zlib.js';

const MAGIC = magic('\x1f\x8b\x08');
const FLAGS = { headerCrc: 2, extra: 4, name: 8, comment: 16, reserved: 0xe0 };
const FIXED_HEADER = 10;
const TRAILER = 8;
const MEMBERS_PER_TURN = 64;

function headerEnd(source: Source, start: number): number {
  const head = source.read(start, 12);
  if (!head.subarray(0, 3).equals(MAGIC) || head[3] & FLAGS.reserved) throw new Error('it has no gzip header');
  let end = start + FIXED_HEADER + (head[3] & FLAGS.extra ? 2 + head.readUInt16LE(10) : 0);
  for (const flag of [FLAGS.name, FLAGS.comment]) {
    if (head[3] & flag) end = indexIn(slice(source, 0, start + MIB), Buffer.of(0), end) + 1;
    if (end === 0) throw new Error('its header does not end');
  }
  return end + (head[3] & FLAGS.headerCrc ? 2 : 0);
}

/** All members make one text, as they do for the receiver; so a value split between two is whole. */
export function gunzip(fields?: Spool): Expander {
  return async (source, start, write) => {
    let [end, members] = [start, 0];
    do {
      if (++members % MEMBERS_PER_TURN === 0) await setImmediate();
      const data = headerEnd(source, end);
      if (data - end > FIXED_HEADER)
        fields?.write(Buffer.concat([source.read(end + FIXED_HEADER, data - end - FIXED_HEADER), Buffer.of(0)]));
      end = (await inflateRaw(source, data, write)) + TRAILER;
      if (end > source.size) throw new Error('it is cut short');
    } while (source.read(end, 3).equals(MAGIC));
    return end;
  };
}

export const gzip: Container = {
  name: 'gzip',
  magics: [MAGIC],
  recognises: (head) => head[0] === 0x1f && head[1] === 0x8b && head[2] === 8 && (head[3] & FLAGS.reserved) === 0,
  isUsual: (head) => (head[8] & ~6) === 0 && (head[9] <= 19 || head[9] === 255),
  async open(source, start, opening) {
    const fields = new Spool();
    try {
      const end = await inspectExpanded(gunzip(fields), source, start, opening);
      if (fields.size > 0) await opening.inspect({ source: fields });
      return end;
    } finally {
      fields.close();
    }
  },
};

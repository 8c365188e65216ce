// POSIX ustar, with pax and GNU long names. Every byte is inspected: headers and padding as well as files.
import { slice } from '../source.js';
import { type Container, inspectFields } from './container.js';

const BLOCK = 512;

const isHeader = (block: Buffer): boolean => block.length >= BLOCK && block.toString('latin1', 257, 262) === 'ustar';
const field = (block: Buffer, start: number, end: number): string => block.toString('utf8', start, end).split('\0')[0];

export const tar: Container = {
  name: 'tar',
  magics: [],
  ambiguous: true,
  recognises: isHeader,
  async open(source, start, opening) {
    let at = start;
    let longName: string | undefined;
    let padding: Buffer = Buffer.alloc(0);
    for (let header = source.read(at, BLOCK); isHeader(header); header = source.read(at, BLOCK)) {
      const size = Number.parseInt(field(header, 124, 136), 8);
      if (!(size >= 0)) break;
      const prefix = header[262] === 0 ? field(header, 345, 500) : '';
      const name = longName ?? (prefix ? `${prefix}/` : '') + field(header, 0, 100);
      const content = slice(source, at + BLOCK, at + BLOCK + size);
      await inspectFields(Buffer.concat([Buffer.of(0), padding, header]), opening);
      await opening.inspect({ name, source: content });

      const type = String.fromCharCode(header[156]);
      const extended = type === 'L' || type === 'x' ? content.read(0, 4096).toString() : '';
      longName = (type === 'L' ? /^([^\0]+)/ : /^\d+ path=(.*)$/m).exec(extended)?.[1];
      padding = source.read(at + BLOCK + size, -size & (BLOCK - 1));
      at += BLOCK + size + padding.length;
    }
    return Math.min(at - padding.length, source.size);
  },
};

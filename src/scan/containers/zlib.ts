import { type Container, magic } from './container.js';
import { inspectExpanded } from './expand.js';
import { inflate } from './node-zlib.js';

/** The four headers that zlib writes with its default window (RFC 1950, 2.2). */
export function isZlibHeader(firstTwoBytes: number): boolean {
  return firstTwoBytes === 0x789c || firstTwoBytes === 0x78da || firstTwoBytes === 0x7801 || firstTwoBytes === 0x785e;
}

export const zlibStream: Container = {
  name: 'zlib',
  magics: [],
  ambiguous: true,
  recognises: (head) => isZlibHeader((head[0] << 8) | head[1]),
  open: (source, start, opening) => inspectExpanded(inflate, source, start, opening),
};

export const pdfStream: Container = {
  name: 'PDF stream',
  magics: [magic('stream\nx'), magic('stream\r\nx')],
  ambiguous: true,
  open: (source, start, opening) =>
    inspectExpanded(inflate, source, start + source.read(start, 9).indexOf('x'), opening),
};

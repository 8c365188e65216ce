// The codings that a Content-Encoding header can declare (RFC 9110, 8.4.1).
import { type Source, Spool } from '../source.js';
import type { Container } from './container.js';
import { type Expander, inspectExpanded } from './expand.js';
import { gunzip, gzip } from './gzip.js';
import { inflate, inflateRaw, unbrotli } from './node-zlib.js';
import { unzstd } from './zstd.js';

// Some clients send "deflate" without its zlib wrapper.
const undeflate: Expander = (source, start, write) => {
  const [method, flags] = source.read(start, 2);
  return ((method & 15) === 8 && (method * 256 + flags) % 31 === 0 ? inflate : inflateRaw)(source, start, write);
};

export interface Coding {
  expand: Expander;
  container: Container;
}

function coding(name: string, expand: Expander): [string, Coding] {
  const open: Container['open'] = (source, start, opening) => inspectExpanded(expand, source, start, opening);
  return [name, { expand, container: { name, magics: [], open } }];
}

const GZIP: Coding = { expand: (source, start, write) => gunzip()(source, start, write), container: gzip };

export const CODINGS = new Map([
  ['gzip', GZIP],
  ['x-gzip', GZIP],
  coding('deflate', undeflate),
  coding('br', unbrotli),
  coding('zstd', unzstd),
]);

/** Outermost first. */
export function parseCodings(header: string | undefined): string[] {
  if (header === undefined) return [];
  return header
    .toLowerCase()
    .split(',')
    .map((name) => name.trim())
    .filter((name) => name !== '' && name !== 'identity')
    .reverse();
}

/** The whole content in memory; undefined where it is larger than `most`, or is more than the declared streams. */
export async function decodeContent(
  source: Source,
  [outermost, ...inner]: string[],
  most: number,
): Promise<Buffer | undefined> {
  if (outermost === undefined) return source.size <= most ? source.read(0, source.size) : undefined;
  // Not in memory until it is known to fit.
  const spool = new Spool();
  let left = most;
  try {
    const end = await CODINGS.get(outermost)?.expand(source, 0, (bytes, cost = bytes.length) => {
      left -= cost;
      if (left < 0) throw new RangeError('too large');
      spool.write(bytes);
    });
    return end === source.size ? await decodeContent(spool, inner, most) : undefined;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).syscall) throw error;
    return undefined;
  } finally {
    spool.close();
  }
}

// Formats that are known and cannot be opened. Letting them pass would make them the way out.
import { Uninspectable } from '../types.js';
import { type Container, magic } from './container.js';

function sealed(description: string, magics: string[], confirm: RegExp): Container {
  return {
    name: description,
    magics: magics.map(magic),
    recognises: (head) =>
      magics.some((text) => head[0] === text.charCodeAt(0)) && confirm.test(head.toString('latin1', 0, 200)),
    open: () => Promise.reject(new Uninspectable(description)),
  };
}

// biome-ignore-start lint/suspicious/noControlCharactersInRegex: these are binary headers
export const SEALED: Container[] = [
  sealed('a 7-Zip archive', ["7z\xbc\xaf'\x1c"], /^7z\xbc\xaf'\x1c\0[\x01-\x04].{24}/s),
  sealed('a RAR archive', ['Rar!\x1a\x07'], /^Rar!\x1a\x07(?:\0..s|\x01\0.{5}[\x01\x04])/s),
  sealed('an LZ4 stream', ['\x04"M\x18'], /^\x04"M\x18[\x40-\x7d][@P`p]/),
  sealed('an lzop stream', ['\x89LZO\0\r\n'], /^\x89LZO\0\r\n\x1a\n[\x09-\x10].[\x10\x20].[\x09\x10]/s),
  sealed('a SquashFS image', ['hsqs'], /^hsqs.{16}[\x01-\x06]\0[\x0c-\x14]\0.{4}\x04\0\0\0/s),
  sealed('an lzip stream', ['LZIP\x01'], /^LZIP\x01.\0/s),
  sealed('a cabinet archive', ['MSCF\0\0\0\0'], /^MSCF\0{4}.{16}\x03\x01/s),
  // Programs hold this magic as a constant, with small numbers after it.
  sealed('data encrypted by OpenSSL', ['Salted__'], /^Salted__(?!.{0,8}\0\0\0).{0,16}[\x80-\xff].{8}/s),
  sealed('data encrypted by age', ['age-encryption.org/v1\n'], /^age-encryption\.org\/v1\n-> /),
  // These two have too short a header to be searched for, and count only at the start of a file.
  { ...sealed('an LZMA stream', [']'], /^\]\0\0[\0\x01\x02\x04\x08\x10 @\x80].(?:\xff{8}|.{4}\0{4})\0/s), magics: [] },
  { ...sealed('a stream made by compress', ['\x1f'], /^\x1f\x9d[\x8c-\x90]/), magics: [] },
  {
    ...sealed(
      'data encrypted by GnuPG',
      ['\x8c', '\x84', '\x85'],
      /^(?:\x8c.\x04[\x02-\x0d]\x03|\x85..\x03.{8}[\x01\x10]|\x84.\x03.{8}\x12)/s,
    ),
    magics: [],
  },
];
// biome-ignore-end lint/suspicious/noControlCharactersInRegex: end of the binary headers

import { bzip2 } from './bzip2.js';
import type { Container } from './container.js';
import { gitPack } from './git-pack.js';
import { gzip } from './gzip.js';
import { multipart } from './multipart.js';
import { SEALED } from './sealed.js';
import { tar } from './tar.js';
import { xz } from './xz.js';
import { zip } from './zip.js';
import { pdfStream, zlibStream } from './zlib.js';
import { zstd } from './zstd.js';

export const CONTAINERS: Container[] = [
  tar,
  gzip,
  zstd,
  xz,
  bzip2,
  zip,
  gitPack,
  multipart,
  zlibStream,
  pdfStream,
  ...SEALED,
];

/** Containers are known by their first 512 bytes, never by a name or a Content-Type. */
export function containerOf(head: Buffer): Container | undefined {
  return CONTAINERS.find(({ recognises, magics }) =>
    recognises ? recognises(head) : magics.some((magic) => magic.every((byte, at) => head[at] === byte)),
  );
}

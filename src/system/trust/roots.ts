// The user's CA certificates, past and present. A copy of each installed one is kept, so that it can be found and
// taken out of the stores whatever becomes of its key.

import { X509Certificate } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { caFile, caKeyFile } from '../../ca/authority.js';
import { filesIn } from '../../config/files.js';
import { type Change, writeFile } from '../change.js';
import type { Root } from './store.js';

const copiesFolder = (home: string): string => path.join(home, 'installed');

export function rootOf(home: string, pem: string): Root {
  const certificate = new X509Certificate(pem);
  const name = `outgate-${certificate.fingerprint256.replaceAll(':', '').slice(0, 16).toLowerCase()}`;
  return { certificate, name, file: path.join(copiesFolder(home), `${name}.pem`) };
}

export function knownRoots(home: string): Root[] {
  const roots = [caKeyFile(home), caFile(home), ...filesIn(copiesFolder(home))].flatMap((file) => {
    try {
      return [rootOf(home, fs.readFileSync(file, 'utf8'))];
    } catch {
      return [];
    }
  });
  return [...new Map(roots.map((root) => [root.name, root])).values()];
}

export function keepCopy({ file, certificate }: Root): Change[] {
  return writeFile(file, certificate.toString(), 'a copy of the certificate', 0o644);
}

/** Whatever the line ends and the line width. */
export function holds(pemText: string, { certificate }: Root): boolean {
  return pemText.replace(/\s/g, '').includes(certificate.raw.toString('base64'));
}

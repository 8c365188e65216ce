// A distribution keeps extra roots in a folder, and builds its bundles from it.

import fs from 'node:fs';
import path from 'node:path';
import { filesIn, readStore } from '../../config/files.js';
import { readIfPresent } from '../../config/home.js';
import { UsageError } from '../../usage-error.js';
import { runAsRoot } from '../change.js';
import type { Machine } from '../machine.js';
import { holds } from './roots.js';
import type { Root, TrustStore } from './store.js';

const LAYOUTS = [
  {
    family: 'Fedora',
    anchors: '/etc/pki/ca-trust/source/anchors',
    bundle: '/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem',
    rebuild: ['update-ca-trust', 'extract'],
  },
  {
    family: 'Arch',
    anchors: '/etc/ca-certificates/trust-source/anchors',
    bundle: '/etc/ca-certificates/extracted/tls-ca-bundle.pem',
    rebuild: ['update-ca-trust', 'extract'],
  },
  {
    family: 'Debian',
    anchors: '/usr/local/share/ca-certificates',
    bundle: '/etc/ssl/certs/ca-certificates.crt',
    rebuild: ['update-ca-certificates'],
    // Otherwise the links to a removed root stay, and so does its copy in Java's store.
    afterRemoval: ['--fresh'],
  },
];

const textOf = (file: string): string => readStore(file) ?? '';

export function linuxStore(machine: Machine): TrustStore {
  const layout = LAYOUTS.find(({ anchors }) => fs.existsSync(anchors));
  if (!layout) throw new UsageError(`it is laid out like none of: ${LAYOUTS.map(({ family }) => family).join(', ')}`);
  const { anchors, bundle, rebuild, afterRemoval = [] } = layout;
  // By content, to find a copy that the user made too; but never a file that holds other roots.
  const copiesOf = (root: Root): string[] =>
    filesIn(anchors).filter((file) => holds(textOf(file), root) && textOf(file).split('-----BEGIN').length === 2);
  return {
    kind: 'system',
    place: anchors,
    standingOf(root) {
      const [copied, built] = [copiesOf(root).length > 0, holds(readIfPresent(bundle) ?? '', root)];
      return built ? 'trusted' : copied ? 'untrusted' : 'absent';
    },
    add: (root) => [
      runAsRoot(machine, ['install', '-m', '644', root.file, path.join(anchors, `${root.name}.crt`)]),
      runAsRoot(machine, rebuild),
    ],
    remove: (root) => [
      ...copiesOf(root).map((file) => runAsRoot(machine, ['rm', file])),
      runAsRoot(machine, [...rebuild, ...afterRemoval]),
    ],
  };
}

// The NSS databases of Chromium (one for each user) and of Firefox (one for each profile).
import fs from 'node:fs';
import path from 'node:path';
import { filesIn } from '../../config/files.js';
import { configHome, userHome } from '../../config/home.js';
import { findProgram } from '../../config/programs.js';
import { UsageError } from '../../usage-error.js';
import { type Change, runCommand } from '../change.js';
import { type Machine, outputOf } from '../machine.js';
import { holds } from './roots.js';
import type { Root, TrustStore } from './store.js';

const PACKAGED_CHROMIUM = ['snap/chromium/current/.pki/nssdb', 'snap/chromium/current/.local/share/pki/nssdb'];
const FIREFOX_PROFILES = [
  '.mozilla/firefox',
  'snap/firefox/common/.mozilla/firefox',
  '.var/app/org.mozilla.firefox/.mozilla/firefox',
  'Library/Application Support/Firefox/Profiles',
];

const isDatabase = (folder: string): boolean => fs.existsSync(path.join(folder, 'cert9.db'));

function chromiumDatabases({ env, platform }: Machine): string[] {
  if (platform !== 'linux') return [];
  const home = userHome(env);
  const old = path.join(home, '.pki/nssdb');
  const current = path.resolve(home, env.XDG_DATA_HOME || '.local/share', 'pki/nssdb');
  // Every version reads the old place if it exists. Making it beside a database in the new place would hide that one.
  const own = [old, current].filter((folder) => fs.existsSync(folder));
  return [...(own.length > 0 ? own : [old]), ...PACKAGED_CHROMIUM.map((it) => path.join(home, it)).filter(isDatabase)];
}

function firefoxDatabases({ env }: Machine): string[] {
  const parents = FIREFOX_PROFILES.map((folder) => path.join(userHome(env), folder));
  return [...parents, path.join(configHome(env), 'mozilla/firefox')].flatMap(filesIn).filter(isDatabase);
}

export const nssDatabases = (machine: Machine): string[] => [
  ...chromiumDatabases(machine),
  ...firefoxDatabases(machine),
];

export function nssStore(machine: Machine, folder: string): TrustStore {
  if (!findProgram('certutil', machine.env))
    throw new UsageError('certutil is missing: install libnss3-tools (Debian), nss-tools (Fedora) or nss');
  const certutil = (...args: string[]): string[] => ['certutil', '-d', `sql:${folder}`, ...args];
  const listing = isDatabase(folder) ? outputOf(machine, certutil('-L')) : '';
  // A browser's own import names an entry after its subject, which says "outgate" too.
  const entries = [...listing.matchAll(/^(.*outgate.*?) +(\w*),\w*,\w* *$/gim)].map(([, nickname, tlsTrust]) => ({
    nickname,
    trusted: tlsTrust.includes('C'),
    pem: outputOf(machine, certutil('-L', '-a', '-n', nickname)),
  }));
  const entryOf = (root: Root): (typeof entries)[number] | undefined => entries.find(({ pem }) => holds(pem, root));
  const makeFolder: Change = {
    describe: () => `make ${folder}`,
    apply: () => void fs.mkdirSync(folder, { recursive: true, mode: 0o700 }),
  };
  return {
    kind: 'nss',
    place: folder,
    standingOf: (root) => (!entryOf(root) ? 'absent' : entryOf(root)?.trusted ? 'trusted' : 'untrusted'),
    add: (root) => [
      ...(isDatabase(folder) ? [] : [makeFolder, runCommand(machine, certutil('-N', '--empty-password'))]),
      runCommand(machine, certutil('-A', '-t', 'C,,', '-n', root.name, '-i', root.file)),
    ],
    remove: (root) => [runCommand(machine, certutil('-D', '-n', entryOf(root)?.nickname ?? root.name))],
  };
}

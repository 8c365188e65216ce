// Turns a plan into bubblewrap's mounts.
import fs from 'node:fs';
import path from 'node:path';
import { isFolder, statOf } from '../config/files.js';
import { readIfPresent } from '../config/home.js';
import { UsageError } from '../usage-error.js';
import { ancestorsOf, existing, isInAny } from './files.js';
import type { Plan } from './plan.js';

/** Where sockets live, and other programs' temporary files. The jail has its own. */
const PRIVATE_FOLDERS = ['/tmp', '/var/tmp', '/run', '/var/run', '/mnt/wslg'];
/** Programs, on NixOS. They are links, so their names must be kept. */
const KEPT = ['/run/current-system', '/run/opengl-driver'];
/** bubblewrap takes 9,000 arguments. */
const MOST_ARGUMENTS = 8900;

/** One mount at each place: a later one replaces an earlier. */
class MountTable {
  private readonly mounts = new Map<string, { args: string[]; showsOutside: boolean }>();

  bind(flag: '--bind' | '--ro-bind', at: string, from = at): void {
    this.mounts.set(at, { args: [flag, from, at], showsOutside: from === at });
  }

  emptyFolder(at: string, mode: string): void {
    this.mounts.set(at, { args: ['--perms', mode, '--tmpfs', at], showsOutside: false });
  }

  /** Whether the jail finds there what lies there outside. */
  shows(file: string): boolean {
    const nearest = [file, ...ancestorsOf(file)].find((place) => this.mounts.has(place));
    return this.mounts.get(nearest ?? '')?.showsOutside ?? true;
  }

  /** A folder comes before what is in it. */
  toArguments(): string[] {
    return [...this.mounts].sort(([a], [b]) => a.length - b.length).flatMap(([, { args }]) => args);
  }
}

/** A socket file can be connected to even on a read-only mount, and from another network namespace. */
export function boundSockets(): string[] {
  const lines = (readIfPresent('/proc/net/unix') ?? '').matchAll(/^\S+:(?: +\S+){6} (\/.*)$/gm);
  return existing([...new Set([...lines].map(([, name]) => name))]).filter((file) => statOf(file)?.isSocket());
}

/** `staging` is a private folder for the copies. */
export function mountArguments(plan: Plan, sockets: string[], staging: string): string[] {
  const copies = fs.mkdtempSync(path.join(staging, 'copies-'));
  const stage = (name: string, content: string, mode: number): string => {
    fs.writeFileSync(path.join(copies, name), content, { mode });
    return path.join(copies, name);
  };
  const table = new MountTable();
  const privateFolders = existing(PRIVATE_FOLDERS);
  for (const folder of privateFolders) table.emptyFolder(folder, '1777');
  for (const file of [...plan.writable, ...plan.pinned]) table.bind('--bind', file);
  for (const { own, at } of plan.caches) table.bind('--bind', at, own);

  const replaced = [...privateFolders, ...plan.caches.map(({ at }) => at)];
  for (const file of [...plan.needed, ...KEPT.filter(isFolder)].sort()) {
    if (!table.shows(file) && !replaced.includes(file)) table.bind('--ro-bind', file);
  }
  for (const file of [...plan.readOnly, ...plan.revealed]) table.bind('--ro-bind', file);

  const closed = plan.hidden.filter(
    (file) => isFolder(file) && (table.shows(file) || plan.revealed.some((shown) => isInAny(shown, [file]))),
  );
  for (const folder of closed) table.emptyFolder(folder, '0111');
  for (const [index, [file, content]] of [...plan.copies].entries()) {
    if (table.shows(file)) table.bind('--ro-bind', file, stage(`copy-${index}`, content, 0o600));
  }
  const unreadable = stage('unreadable', '', 0);
  for (const file of [...plan.hidden, ...sockets]) {
    if (table.shows(file)) table.bind('--ro-bind', file, unreadable);
  }

  const args = [
    ...['--ro-bind', '/', '/', '--dev', '/dev', '--proc', '/proc'],
    ...table.toArguments(),
    ...closed.flatMap((folder) => ['--remount-ro', folder]),
  ];
  if (args.length > MOST_ARGUMENTS)
    throw new UsageError(
      'too many files are protected one by one: name their folders in .cursorignore and under jail:',
    );
  return args;
}

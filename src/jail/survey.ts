// Finds what the patterns protect. A mount needs a path that exists.

import { findPaths, isFolder, isInside, realPath, statOf } from '../config/files.js';
import type { Protection } from '../config/protection.js';
import { isEnvFile } from '../config/secrets/variables.js';
import { existing, isInAny, topmost } from './files.js';

export interface Survey {
  hidden: string[];
  readOnly: string[];
  /** Each `.git`, be it a folder or a file that points to one. */
  repositories: string[];
}

export const emptySurvey = (): Survey => ({ hidden: [], readOnly: [], repositories: [] });

/** The one walk through the whole project. */
export function surveyProject(project: string, { hidden, readOnly }: Protection): Survey {
  const found = emptySurvey();
  found.hidden = findPaths(project, (file, isDirectory, entry) => {
    if (entry.name === '.git') found.repositories.push(file);
    if (readOnly.mayEndIn(entry.name) && readOnly.names(file, isDirectory)) found.readOnly.push(file);
    return entry.isSocket() || (hidden.mayEndIn(entry.name) && hidden.names(file, isDirectory));
  });
  return { ...found, readOnly: topmost(found.readOnly) };
}

const NEAR_HOME = { depth: 3, folders: 1500 };

/** The .env files and `secrets` folders of the user's other projects, as far as a short search finds them. */
export function secretsOfNeighbours(home: string, project: string): string[] {
  const found: string[] = [];
  findPaths(
    home,
    (file, isDirectory, { name }) => {
      if (file === project) return true;
      const isSecret = isDirectory ? name === 'secrets' : isEnvFile(name);
      if (isSecret && !isInside(file, project)) found.push(file);
      return isSecret || name.startsWith('.') || name === 'Library';
    },
    NEAR_HOME.depth,
    NEAR_HOME.folders,
  );
  return found;
}

const IN_STORE = { depth: 1, folders: 10 };

/** Other names for the files of these stores: where their symbolic links lead, and hard links in the project. */
export function otherNamesOf(stores: string[], project: string | undefined): string[] {
  const files = stores.flatMap((store) =>
    isFolder(store)
      ? findPaths(store, (_, __, entry) => !entry.isDirectory(), IN_STORE.depth, IN_STORE.folders)
      : store,
  );
  const targets = existing(files).filter((file) => !isInAny(file, stores));
  const linked = new Set(files.flatMap((file) => sharedInode(file) ?? []));
  if (linked.size === 0 || project === undefined) return targets;
  const hardLinks = findPaths(
    realPath(project),
    (file, _, entry) => entry.isFile() && linked.has(sharedInode(file) ?? ''),
  );
  return [...targets, ...hardLinks];
}

function sharedInode(file: string): string | undefined {
  const stats = statOf(file);
  return stats?.isFile() && stats.nlink > 1 ? `${stats.dev}:${stats.ino}` : undefined;
}

// What the jailed command may see and change, whichever mechanism enforces it. Every path is a real path.
import path from 'node:path';
import { builtIn } from '../config/built-in.js';
import { isInside, realPath, statOf } from '../config/files.js';
import { outgateHome, projectRoot, resolvePath, type Surroundings, userHome } from '../config/home.js';
import { packageFile } from '../package-files.js';
import { agentState } from './agent-state.js';
import { type Cache, provideCaches } from './caches.js';
import type { Circumstances } from './circumstances.js';
import { ancestorsOf, existing, isInAny, topmost } from './files.js';
import type { GitFolders } from './git.js';
import type { Substitutes } from './substitutes.js';
import { otherNamesOf, type Survey, secretsOfNeighbours } from './survey.js';

export interface Plan {
  cwd: string;
  writable: string[];
  /** Within what is writable. */
  readOnly: string[];
  /** Among them outgate's own folder. */
  hidden: string[];
  /** Shown although they lie in something hidden. */
  revealed: string[];
  /** Needed by the command, though they may lie in a temporary folder or a cache. */
  needed: string[];
  caches: Cache[];
  /** What it gets to read in place of a file. */
  copies: Map<string, string>;
  /** Folders that must not be renamed, as that would move what they protect. */
  pinned: string[];
}

/** What was found out before planning. */
export interface Findings extends Substitutes {
  survey: Survey;
  git: GitFolders;
}

const PUBLIC_IN_OUTGATE_HOME = ['trust', 'ca.pem', 'config.yaml', 'trusted.json', 'cache'];

/** The home, or a folder above it, is no project. */
export function writableProject(where: Surroundings): string | undefined {
  const project = projectRoot(where);
  return isInside(realPath(userHome(where.env)), realPath(project)) ? undefined : project;
}

export function makePlan(given: Circumstances, found: Findings): Plan {
  const { where, settings } = given;
  const own = realPath(outgateHome(where.env));
  const readable = existing(resolveAll(settings.jail.readable, where));
  const writable = writablePaths(given, found);
  const hidden = topmost([...hiddenPaths(given, found).filter((file) => !isInAny(file, readable)), own]);
  const readOnly = readOnlyPaths(given, found).filter((file) => isInAny(file, writable) && !isInAny(file, hidden));
  const revealed = [...readable, ...existing(PUBLIC_IN_OUTGATE_HOME.map((name) => path.join(own, name)))];
  return {
    cwd: realPath(where.cwd),
    writable,
    readOnly,
    hidden,
    revealed: revealed.filter((file) => isInAny(file, hidden) && !hidden.includes(file)),
    needed: [...neededPaths(given), ...readable].filter((file) => !isInAny(file, hidden)),
    caches: provideCaches(where),
    copies: found.copies,
    pinned: foldersToPin([...readOnly, ...hidden, ...found.copies.keys()], writable),
  };
}

function resolveAll(files: string[], where: Surroundings): string[] {
  const project = projectRoot(where);
  return files.map((file) => resolvePath(file, project, where.env));
}

function writablePaths({ where, settings }: Circumstances, { git, copies }: Findings): string[] {
  const project = writableProject(where);
  return existing([
    ...(project ? [project] : []),
    ...git.outside,
    ...agentState(where),
    ...resolveAll(settings.jail.writable, where),
  ]).filter((file) => !copies.has(file));
}

function hiddenPaths({ where, protection, launched }: Circumstances, { survey, withheld, copies }: Findings): string[] {
  const project = writableProject(where);
  const home = realPath(userHome(where.env));
  const ownLogin = agentState(where, launched);
  const stores = existing([...protection.hidden.rootedPaths(), ...withheld].filter((file) => !isInAny(file, ownLogin)));
  // Not whatever .cursorignore names: the links in a .venv lead to the system's Python.
  const secretsFolders = existing(survey.hidden.filter((file) => path.basename(file) === 'secrets'));
  const cwd = realPath(where.cwd);
  return [
    ...stores,
    ...existing([...survey.hidden, ...secretsOfNeighbours(home, realPath(project ?? outgateHome(where.env)))]),
    ...otherNamesOf([...stores, ...secretsFolders, ...copies.keys()], project),
  ].filter((file) => !copies.has(file) && !isInside(cwd, file));
}

function readOnlyPaths({ where, protection }: Circumstances, { survey, git }: Findings): string[] {
  const installation = realPath(packageFile('.'));
  const isWorkedOn = installation === realPath(projectRoot(where));
  return existing([
    ...protection.readOnly.rootedPaths(),
    ...survey.readOnly,
    ...git.readOnly,
    ...(isWorkedOn ? [] : [installation]),
    process.execPath,
  ]);
}

/** The home and the project; Node, outgate and the PATH with its libraries; the files that the command names. */
function neededPaths({ where, command, settings }: Circumstances): string[] {
  const onPath = (where.env.PATH ?? '').split(path.delimiter).filter((folder) => path.isAbsolute(folder));
  const named = command
    .map((word) => word.replace(/^@/, ''))
    .filter((word) => path.isAbsolute(word) && statOf(word)?.isFile());
  return existing([
    userHome(where.env),
    projectRoot(where),
    process.execPath,
    ...[packageFile('.'), ...onPath].map((folder) => folder.replace(/(\/node_modules)\/.*/, '$1')),
    ...onPath.filter((folder) => folder.endsWith('/bin')).map((folder) => path.join(folder, '../lib')),
    packageFile('node_modules'),
    ...named,
    ...settings.files,
    ...resolveAll(builtIn().paths.keptInCaches, where),
  ]);
}

function foldersToPin(guarded: string[], writable: string[]): string[] {
  const mounted = new Set([...guarded, ...writable]);
  const isOpen = (mount = ''): boolean => writable.includes(mount) && !guarded.includes(mount);
  const canBeRenamed = (folder: string): boolean =>
    !mounted.has(folder) && isOpen(ancestorsOf(folder).find((above) => mounted.has(above)));
  return [...new Set(guarded.flatMap(ancestorsOf))].filter(canBeRenamed);
}

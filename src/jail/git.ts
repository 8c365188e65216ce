// Where git keeps what it runs.

import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { findPaths, isFolder, isInside, isLink, realPath } from '../config/files.js';
import { projectRoot, type Surroundings } from '../config/home.js';
import { findProgram } from '../config/programs.js';

export interface GitFolders {
  /** Of a linked worktree: the repository's own folder. */
  outside: string[];
  /** Hooks, and the files that say where a repository is. */
  readOnly: string[];
  configs: string[];
}

export function git(args: string[], { cwd, env }: Surroundings, input?: string): string {
  const program = findProgram('git', env);
  return (program && spawnSync(program, args, { cwd, env, input, encoding: 'utf8', maxBuffer: 1 << 26 }).stdout) || '';
}

/** The configs of these git folders and of their submodules. Links are not followed. */
export function configsIn(repositories: string[]): string[] {
  const isPlainFolder = (file: string): boolean => isFolder(file) && !isLink(file);
  return repositories.filter(isPlainFolder).flatMap((repository) => {
    const folder = realPath(repository);
    const modules = path.join(folder, 'modules');
    const heads = isPlainFolder(modules) ? findPaths(modules, (file) => file.endsWith('/HEAD'), 6) : [];
    return [folder, ...heads.map((head) => path.dirname(head))].map((place) => path.join(place, 'config'));
  });
}

/** `repositories` holds each `.git` in the project. */
export function gitFolders(where: Surroundings, repositories: string[]): GitFolders {
  const project = realPath(projectRoot(where));
  const [common, hooks] =
    repositories.length > 0 && fs.existsSync(path.join(project, '.git'))
      ? git(['rev-parse', '--path-format=absolute', '--git-common-dir', '--git-path', 'hooks'], where).split('\n')
      : [];
  const configs = [...new Set(configsIn(common ? [realPath(common), ...repositories] : repositories))];
  const hookFolders = configs.map((config) => path.join(path.dirname(config), 'hooks'));
  const pointers = repositories.filter((file) => !isFolder(file));
  if (!common) return { outside: [], readOnly: [...hookFolders, ...pointers], configs };

  fs.mkdirSync(path.join(common, 'hooks'), { recursive: true });
  const ofWorktrees = findPaths(
    path.join(common, 'worktrees'),
    (file) => /\/(?:commondir|config\.worktree)$/.test(file),
    1,
  );
  return {
    outside: isInside(realPath(common), project) ? [] : [realPath(common)],
    readOnly: [hooks, ...hookFolders, ...pointers, ...ofWorktrees],
    configs,
  };
}

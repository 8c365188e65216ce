// The paths that the jail protects.
import fs from 'node:fs';
import { builtIn } from '../../config/built-in.js';
import { isInside, realPath } from '../../config/files.js';
import { projectRoot, resolvePath } from '../../config/home.js';
import type { PathList } from '../../config/path-list.js';
import { protectionFor } from '../../config/protection.js';
import type { SeenFile } from '../action.js';
import type { Hearing, Objection } from '../hearing.js';

/** Claude Code keeps whole checkouts inside its settings folder. */
const outOfWorktree = (file: string): string => file.replace(/\/\.claude\/worktrees\/[^/]+(?=\/|$)/, '');

function covers(list: PathList, { path, real, deep }: SeenFile): boolean {
  return (
    [...new Set([path, real])].some((name) => list.has(outOfWorktree(name))) ||
    (deep === true && list.rootedPaths().some((listed) => isInside(listed, real) && fs.existsSync(listed)))
  );
}

export function checkPaths({ action, settings, where, scanner }: Hearing): Objection[] {
  if (action.files.length === 0) return [];
  const { hidden, readOnly } = protectionFor(where, settings);
  const project = realPath(projectRoot(where));
  const readable = settings.jail.readable.map((file) => realPath(resolvePath(file, project, where.env)));

  const isProtected = (file: SeenFile): boolean => {
    if (file.use === 'write' && covers(readOnly, file)) return true;
    if (file.use !== 'write' && readable.some((shown) => isInside(file.real, shown))) return false;
    // A .cursorignore often lists dist/, which commands must still run, build and remove.
    const isMerelyUsed = action.point === 'command' && (file.use === 'name' || file.use === 'write');
    if (isMerelyUsed && isInside(file.real, project))
      return hidden.rootedPaths().some((listed) => isInside(file.real, listed));
    return covers(hidden, file);
  };

  const file = action.files.find(isProtected);
  const rule =
    file && builtIn().commands.rules.find(({ id }) => id === `protected-${file.use === 'write' ? 'write' : 'read'}`);
  if (!file || !rule) return [];
  const what = file.deep ? `${scanner.mask(file.path)}, or a file in it,` : scanner.mask(file.path);
  return [{ verdict: rule.verdict, rule: rule.id, reason: `${what} ${rule.reason}`, advice: rule.instead }];
}

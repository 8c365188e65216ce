// Gitignore patterns: relative to the project, or from `~/` or `//`.
import path from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { findPaths, isFolder, isInside, realPath } from './files.js';
import { userHome } from './home.js';

export const isRooted = (pattern: string): boolean => /^!?(?:~\/|\/\/)/.test(pattern);

/** A pattern for just this path. */
export const literally = (file: string): string => `/${file.replace(/[*?[\]\\]/g, '\\$&')}`;

/** What comes before a pattern's first inner wildcard. Every path that it matches holds that. */
const SPELLED_OUT = /^!?[/*?]*([^*?[\\]*[^*?[\\/\s])?/;

/** Compiling a hundred patterns takes longer than a hook may, so a path meets only those that it could match. */
class Patterns {
  private readonly needs: string[];
  private readonly compiled = new Map<string, Ignore>();

  constructor(readonly all: string[]) {
    this.needs = all.map((pattern) => (SPELLED_OUT.exec(pattern)?.[1] ?? '').toUpperCase());
  }

  match(file: string): boolean {
    const text = file.toUpperCase();
    const likely = this.all.filter((_, at) => text.includes(this.needs[at]));
    if (likely.length === 0) return false;
    const key = likely.join('\n');
    const matcher = this.compiled.get(key) ?? ignore({ ignorecase: process.platform !== 'linux' }).add(likely);
    this.compiled.set(key, matcher);
    return matcher.ignores(file);
  }
}

/** A regular expression for at least the names that a pattern's last part matches. */
function lastNameOf(pattern: string): string {
  const name = path.posix.basename(pattern.trim().replace(/^!/, ''));
  const literals = name.split(/[*?]+/);
  if (literals.length > 3 || /[[\\]/.test(name)) return '.*';
  return literals.map((literal) => literal.replace(/\W/g, '\\$&')).join('.*');
}

export class PathList {
  private readonly inProject: Patterns;
  private readonly fromRoot: Patterns;
  private lastNames: RegExp | undefined;
  private targets: string[] | undefined;

  constructor(
    private readonly patterns: string[],
    private readonly project: string,
    env: NodeJS.ProcessEnv,
  ) {
    const home = literally(userHome(env)).replace(/^\/|\/$/g, '');
    this.inProject = new Patterns(patterns.filter((pattern) => !isRooted(pattern)));
    this.fromRoot = new Patterns(
      patterns
        .filter(isRooted)
        .map((pattern) => pattern.replace(/^(!?)(~|\/)/, (_, not, from) => not + (from === '~' ? home : ''))),
    );
  }

  /** A cheap test for a walk from the top: where it fails, an entry is listed only if its folder is. */
  mayEndIn(name: string): boolean {
    this.lastNames ??= new RegExp(`^(?:${this.patterns.map(lastNameOf).join('|')})$`, 'is');
    return this.lastNames.test(name);
  }

  /** By its own name or through links, in either direction. */
  has(file: string): boolean {
    const folders = new Map<string, string>();
    const real = realPath(file, folders);
    const isDirectory = isFolder(real);
    this.targets ??= this.rootedPaths().map((listed) => realPath(listed, folders));
    return (
      [...new Set([file, real])].some((name) => this.names(name, isDirectory)) ||
      this.targets.some((target) => isInside(real, target))
    );
  }

  names(file: string, isDirectory: boolean): boolean {
    const tail = isDirectory ? '/' : '';
    const { root } = path.parse(file);
    if (file !== root && this.fromRoot.match(file.slice(root.length) + tail)) return true;
    return (
      file !== this.project &&
      isInside(file, this.project) &&
      this.inProject.match(path.relative(this.project, file) + tail)
    );
  }

  /** What the patterns outside the project name, whether it exists or not. */
  rootedPaths(): string[] {
    const listed = this.fromRoot.all.filter((pattern) => pattern[0] !== '!');
    const hasExceptions = listed.length < this.fromRoot.all.length;
    return listed.flatMap((pattern) => {
      const glob = pattern.search(/\/[^/]*(?<!\\)[*?[]/);
      const fixed = (glob < 0 ? pattern.replace(/\/$/, '') : pattern.slice(0, glob)).replace(/\\(.)/g, '$1') || '/';
      if (glob < 0) return fixed === '/' || (hasExceptions && !this.names(fixed, true)) ? [] : [fixed];
      const depth = pattern.includes('**') ? 8 : pattern.slice(glob + 1, -1).split('/').length - 1;
      return findPaths(fixed, (file, isDirectory) => this.names(file, isDirectory), depth);
    });
  }
}

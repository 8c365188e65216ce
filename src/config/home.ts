import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { UsageError } from '../usage-error.js';
import { realPath, statOf } from './files.js';

/** What a command knows of where it runs. Passed around, so that a test or another shell can supply its own. */
export interface Surroundings {
  cwd: string;
  env: NodeJS.ProcessEnv;
}

export const here = (): Surroundings => ({ cwd: process.cwd(), env: process.env });

export function userHome(env: NodeJS.ProcessEnv): string {
  return path.resolve(env.HOME || os.homedir());
}

export function outgateHome(env: NodeJS.ProcessEnv): string {
  if (env.OUTGATE_HOME) return path.resolve(env.OUTGATE_HOME);
  if (process.platform === 'darwin') return path.join(userHome(env), 'Library', 'Application Support', 'outgate');
  if (process.platform === 'win32' && env.LOCALAPPDATA) return path.join(env.LOCALAPPDATA, 'outgate');
  return path.join(configHome(env), 'outgate');
}

export function configHome(env: NodeJS.ProcessEnv): string {
  return env.XDG_CONFIG_HOME && path.isAbsolute(env.XDG_CONFIG_HOME)
    ? env.XDG_CONFIG_HOME
    : path.join(userHome(env), '.config');
}

export function resolvePath(file: string, folder: string, env: NodeJS.ProcessEnv): string {
  return path.resolve(
    folder,
    file.replace(/^~(?=\/|$)/, () => userHome(env)),
  );
}

/** The nearest folder upwards with a policy or a repository, short of the user's home; else the working directory. */
export function projectRoot({ cwd, env }: Surroundings): string {
  const homes = [userHome(env), realPath(userHome(env))];
  for (let folder = cwd; !homes.includes(folder) && folder !== path.dirname(folder); folder = path.dirname(folder)) {
    if (['outgate.yaml', '.git'].some((name) => fs.existsSync(path.join(folder, name)))) return folder;
  }
  return cwd;
}

/** The text of a file, or undefined where there is none. */
export function readIfPresent(file: string): string | undefined {
  try {
    return new TextDecoder().decode(fs.readFileSync(file));
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'ENOTDIR') return undefined;
    throw new UsageError(`cannot read ${file}: ${message}`);
  }
}

/** Readers see the old content or the new, never a part. A symbolic link stays one. */
export function replaceFile(file: string, content: string | Buffer, mode = 0o600): void {
  const target = realPath(file);
  fs.renameSync(draft(target, content, statOf(target)?.mode ?? mode), target);
}

/** Of several processes that make the same file at once, one wins and all read its content. */
export function readOrCreate(file: string, make: () => string): string {
  const existing = readIfPresent(file);
  if (existing !== undefined) return existing;
  const candidate = draft(file, make(), 0o600);
  try {
    fs.linkSync(candidate, file);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
  } finally {
    fs.unlinkSync(candidate);
  }
  return fs.readFileSync(file, 'utf8');
}

function draft(file: string, content: string | Buffer, mode: number): string {
  fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  const name = `${file}.${process.pid}${Math.random().toString(36).slice(1)}`;
  fs.writeFileSync(name, content, { mode, flag: 'wx', flush: true });
  return name;
}

/** Changes whenever one of the files does. */
export function stampOf(files: string[]): string {
  return files
    .map((file) => statOf(file))
    .map((stats) => (stats ? `${stats.ino}:${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}` : ''))
    .join();
}

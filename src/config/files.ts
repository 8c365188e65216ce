// Looking at the file system, where a path may be missing, forbidden or no plain file.
import fs from 'node:fs';
import path from 'node:path';

const LARGEST_STORE = 16 << 20;

/** Undefined also where the user may not look. */
export function statOf(file: string, stat: fs.StatSyncFn = fs.statSync): fs.Stats | undefined {
  try {
    return stat(file, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

export const isFolder = (file: string): boolean => statOf(file)?.isDirectory() ?? false;
export const isLink = (file: string): boolean => statOf(file, fs.lstatSync)?.isSymbolicLink() ?? false;

export function entriesOf(folder: string): fs.Dirent[] {
  try {
    return fs.readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

export function namesIn(folder: string): string[] {
  try {
    return fs.readdirSync(folder);
  } catch {
    return [];
  }
}

export const filesIn = (folder: string): string[] => namesIn(folder).map((name) => path.join(folder, name));

/** Another program's file. Anything but a regular one is passed over: reading a pipe would wait for ever. */
export function readStore(file: string): string | undefined {
  try {
    const stats = statOf(file);
    return stats?.isFile() && stats.size <= LARGEST_STORE ? new TextDecoder().decode(fs.readFileSync(file)) : undefined;
  } catch {
    return undefined;
  }
}

export function isInside(file: string, folder: string): boolean {
  return file === folder || file.startsWith(folder.endsWith(path.sep) ? folder : folder + path.sep);
}

/** `path.join` for one plain name, which in a walk takes longer than reading the folder. */
export const inFolder = (folder: string, name: string): string =>
  folder.endsWith(path.sep) ? folder + name : folder + path.sep + name;

/** The path with its links followed, also where its last parts do not exist yet. Calls may share `folders`. */
export function realPath(file: string, folders = new Map<string, string>(), hops = 0): string {
  const parent = path.dirname(file);
  try {
    // Most protected paths are missing, and an exception takes long.
    if (fs.existsSync(file)) return fs.realpathSync.native(file);
    if (parent === file || hops > 4096) return file;
    const folder = folders.get(parent) ?? realPath(parent, folders, hops + 1);
    folders.set(parent, folder);
    const placed = inFolder(folder, path.basename(file));
    return isLink(placed) ? realPath(path.resolve(folder, fs.readlinkSync(placed)), folders, hops + 128) : placed;
  } catch {
    return file;
  }
}

const NOT_SEARCHED = /^(?:node_modules|\.venv|venv|site-packages|__pycache__|target|\.cache|\.next)$/;
const GIT_DATA = /\.git\/(?:.*\/)?(?:objects|refs|logs)$/;

/** The topmost matches below a folder, nearest first. Links are not followed, nor are dependency folders entered. */
export function findPaths(
  root: string,
  wanted: (file: string, isFolder: boolean, entry: fs.Dirent) => boolean,
  depth = 32,
  mostFolders = 50_000,
): string[] {
  const found: string[] = [];
  const folders: [string, number][] = [[root, 0]];
  for (const [folder, level] of folders) {
    for (const entry of entriesOf(folder)) {
      const file = inFolder(folder, entry.name);
      if (wanted(file, entry.isDirectory() || (entry.isSymbolicLink() && isFolder(file)), entry)) found.push(file);
      else if (entry.isDirectory() && level < depth && folders.length < mostFolders) {
        if (!NOT_SEARCHED.test(entry.name) && !GIT_DATA.test(file)) folders.push([file, level + 1]);
      }
    }
  }
  return found;
}

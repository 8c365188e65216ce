import fs from 'node:fs';
import path from 'node:path';
import { isInside, realPath } from '../config/files.js';

export const isInAny = (file: string, folders: string[]): boolean => folders.some((folder) => isInside(file, folder));

/** The real paths of those that exist, each once. */
export function existing(files: string[]): string[] {
  return [...new Set(files.filter((file) => fs.existsSync(file)).map((file) => realPath(file)))];
}

/** Nearest first. */
export function ancestorsOf(file: string): string[] {
  const parent = path.dirname(file);
  return parent === file ? [] : [parent, ...ancestorsOf(parent)];
}

/** Those that lie in none of the others. */
export function topmost(files: string[]): string[] {
  const all = new Set(files);
  return [...all].filter((file) => !ancestorsOf(file).some((folder) => all.has(folder)));
}

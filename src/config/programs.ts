import path from 'node:path';
import { statOf } from './files.js';

/** The folders of the PATH, less those that a project controls. */
export function searchPath({ PATH = '' }: NodeJS.ProcessEnv): string[] {
  const folders = PATH.split(path.delimiter).filter((it) => path.isAbsolute(it) && !it.includes('node_modules'));
  return [...new Set(folders)];
}

function isProgram(file: string): boolean {
  const stats = statOf(file);
  return stats?.isFile() === true && (process.platform === 'win32' || (stats.mode & 0o111) !== 0);
}

export function findProgram(name: string, env: NodeJS.ProcessEnv): string | undefined {
  return searchPath(env)
    .map((folder) => path.join(folder, name))
    .find(isProgram);
}

export const shellQuote = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;

/** With quotes only where they are needed. */
export function shellLine(words: string[]): string {
  return words.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : shellQuote(word))).join(' ');
}

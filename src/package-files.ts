import { fileURLToPath } from 'node:url';

/** The path of a file that ships with outgate. */
export function packageFile(relativePath: string): string {
  return fileURLToPath(new URL(`../${relativePath}`, import.meta.url));
}

export const executable = (): string => packageFile('bin/outgate.js');

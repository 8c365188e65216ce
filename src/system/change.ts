// A command first lists the changes that are still missing, and only then makes them.
// So a dry run shows the real thing, and a second run finds nothing to do.

import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { readIfPresent, replaceFile } from '../config/home.js';
import { shellLine } from '../config/programs.js';
import { UsageError } from '../usage-error.js';
import { locate, type Machine } from './machine.js';

export interface Change {
  describe(): string;
  apply(): void;
}

export interface Plan {
  changes: Change[];
  /** What was left out, and why. */
  warnings?: string[];
  /** What the user should know once the changes are made. */
  afterwards?: string[];
}

export function runCommand(machine: Machine, command: string[]): Change {
  const line = shellLine(command);
  return {
    describe: () => `run ${line}`,
    apply() {
      // It keeps the terminal, to ask for a password there.
      const { status, signal, error } = spawnSync(locate(command[0], machine), command.slice(1), {
        env: machine.env,
        stdio: 'inherit',
      });
      if (status !== 0) throw new UsageError(`${line} failed (${error?.message ?? signal ?? `exit code ${status}`})`);
    },
  };
}

export function runAsRoot(machine: Machine, command: string[]): Change {
  return runCommand(machine, machine.uid === 0 ? command : ['sudo', ...command]);
}

/** `summary` is shown in place of the content. */
export function writeFile(file: string, content: string, summary?: string, mode = 0o600): Change[] {
  if (readIfPresent(file) === content) return [];
  const shown = summary ? ` (${summary})` : `:\n${content.trimEnd().replace(/^(?=.)/gm, '    ')}`;
  return [{ describe: () => `write ${file}${shown}`, apply: () => replaceFile(file, content, mode) }];
}

export function removeFile(file: string): Change[] {
  return fs.existsSync(file) ? [{ describe: () => `remove ${file}`, apply: () => fs.rmSync(file) }] : [];
}

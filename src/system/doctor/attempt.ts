// A program has passed when its request arrives at the trial's server, whatever it makes of the reply.
import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { findProgram } from '../../config/programs.js';
import { TRIAL_HOST, type Trial } from '../trial.js';

/** Stubs and shims that stand where a program could be installed, and a Java that cannot run a source file. */
const NOT_THERE = /Unable to locate a Java|xcode-select|pyenv: .* not found|jdk\.compiler|find or load main class/;

export interface Attempt {
  outcome: 'arrived' | 'failed' | 'absent';
  stdout: string;
  /** Why it failed, in the program's words. */
  complaint: string;
}

export async function attempt(
  trial: Trial,
  command: (url: string) => string[],
  env: NodeJS.ProcessEnv,
  cwd = trial.folder,
): Promise<Attempt> {
  const target = `/${randomUUID().slice(0, 8)}/`;
  const [name, ...args] = command(`https://${TRIAL_HOST}${target}`);
  const program = name.includes('/') ? name : findProgram(name, env);
  if (!program) return { outcome: 'absent', stdout: '', complaint: '' };
  return new Promise((resolve) => {
    execFile(program, args, { env, cwd, timeout: 30_000, killSignal: 'SIGKILL' }, (error, stdout, stderr) => {
      const arrived = trial.received.some((request) => request.includes(target));
      const lines = stderr.split('\n').filter((line) => /^\S/.test(line) && !/^(?:Picked up|Traceback)/.test(line));
      resolve({
        outcome: arrived ? 'arrived' : NOT_THERE.test(stderr) ? 'absent' : 'failed',
        stdout,
        complaint: error?.killed ? 'no answer in 30 s' : lines.slice(0, 2).join(' ') || 'its request did not arrive',
      });
    }).stdin?.end();
  });
}

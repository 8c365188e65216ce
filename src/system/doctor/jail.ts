import fs from 'node:fs';
import path from 'node:path';
import { executable } from '../../package-files.js';
import type { Machine } from '../machine.js';
import type { Trial } from '../trial.js';
import { attempt } from './attempt.js';
import { failed, noted, passed, type Result } from './result.js';

/** Asks the trial's server through the proxy, and then directly. */
const PROBE = `const [url, port] = process.argv.slice(1);
fetch(url).finally(() => {
  const end = (word) => () => { console.log(word); process.exit(); };
  require('node:net').connect(port, '127.0.0.1', end('open')).on('error', end('closed'));
});`;

export async function checkJail({ env }: Machine, trial: Trial): Promise<Result> {
  if (env.OUTGATE_JAIL) return noted('jail', 'not tried: this shell is inside one');
  const user = path.join(trial.folder, 'user');
  const project = path.join(user, 'project');
  fs.mkdirSync(project, { recursive: true });
  const run = [process.execPath, executable(), 'run', '--config', trial.policyFile, '--'];
  const { outcome, stdout, complaint } = await attempt(
    trial,
    (url) => [...run, process.execPath, '-e', PROBE, url, String(trial.serverPort)],
    { PATH: env.PATH, HOME: user },
    project,
  );
  if (outcome !== 'arrived') {
    // `run` has already worked out the cure.
    const [, cure] = /no jail can be had: (.*)/.exec(complaint) ?? [];
    return cure
      ? failed('jail', 'none can be had', cure)
      : failed('jail', complaint, 'Run "outgate run -- true" to see the whole error; docs/jail.md has the causes.');
  }
  return stdout.trim() === 'closed'
    ? passed('jail', 'reaches the server through the proxy, and not directly')
    : failed('jail', 'a direct connection got out', 'Do not rely on the jail on this machine, and report this.');
}

// How long commands take from start to end, beside `node -e 0`.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { BIN, env, folder } from './contestants.js';
import { knownValues, piecesUpTo } from './inputs.js';
import { cleanPieces } from './proxies.js';

const RUNS = 15;

/** A user with a policy, and a project with so many secrets and files. */
function userWith(secrets, files) {
  const HOME = fs.mkdtempSync(path.join(folder, 'user-'));
  const [cwd, OUTGATE_HOME] = [path.join(HOME, 'project'), path.join(HOME, '.outgate')];
  for (let index = 0; index < files; index++) {
    fs.mkdirSync(path.join(cwd, `part${index % (files / 10)}`), { recursive: true });
    fs.writeFileSync(path.join(cwd, `part${index % (files / 10)}`, `${index}.js`), '');
  }
  fs.mkdirSync(OUTGATE_HOME);
  fs.writeFileSync(path.join(OUTGATE_HOME, 'config.yaml'), 'allow: [api.example.com]\n');
  fs.writeFileSync(
    path.join(cwd, '.env'),
    knownValues(secrets)
      .map(({ value }, index) => `SECRET_${index}=${value}`)
      .join('\n'),
  );
  const line = `${JSON.stringify({ time: new Date(), verdict: 'block', rule: 'unknown-host', method: 'GET', destination: 'https://a.example', path: '/' })}\n`;
  for (const age of ['', '.1', '.2', '.3', '.4'])
    fs.writeFileSync(path.join(OUTGATE_HOME, `violations.jsonl${age}`), line.repeat(15e6 / line.length));
  return { cwd, env: { PATH: env.PATH, HOME, OUTGATE_HOME } };
}

async function elapsed({ args, input = '', until = 'close' }, user) {
  const started = performance.now();
  const child = spawn(process.execPath, args, user);
  child.stdin.end(input);
  child.stdout.resume();
  const [code] = await once(until === 'close' ? child : child.stdout, until);
  const duration = performance.now() - started;
  if (until !== 'close') await once(child.kill() && child, 'close');
  else if (code !== 0) throw new Error(`${args.slice(1).join(' ')} ended with ${code}`);
  return duration;
}

export async function benchCommands() {
  const rows = {};
  for (const [size, scale] of [
    ['usual', 1],
    ['10 times', 10],
  ]) {
    const user = userWith(5 * scale, 1000 * scale);
    const hook = (tool_name, tool_input) => ({
      args: [BIN, 'hook', 'claude'],
      input: JSON.stringify({ hook_event_name: 'PreToolUse', cwd: user.cwd, tool_name, tool_input }),
    });
    const code = path.join(user.cwd, 'old.js');
    fs.writeFileSync(code, piecesUpTo(3000 * scale, cleanPieces()).join(''));
    const commands = {
      'node -e 0': { args: ['-e', '0'] },
      'hook, a command': hook('Bash', {
        command: Array(scale).fill('npm test -- --reporter=dot && git status --short | head').join('; '),
      }),
      'hook, a write': hook('Write', {
        file_path: path.join(user.cwd, 'new.js'),
        content: piecesUpTo(3000 * scale, cleanPieces()).join(''),
      }),
      'hook, a read': hook('Read', { file_path: code }),
      'hook, a fetch': hook('WebFetch', { url: 'https://api.example.com/docs', prompt: 'Sum it up.' }),
      'start, until ready': { args: [BIN, 'start', '--port', '0'], until: 'data' },
      'run -- true': { args: [BIN, 'run', '--', 'true'] },
      'log, on a full log': { args: [BIN, 'log', '-n', String(200 * scale)] },
    };
    const times = Object.fromEntries(Object.keys(commands).map((name) => [name, []]));
    for (let run = 0; run <= RUNS; run++)
      for (const [name, command] of Object.entries(commands)) times[name].push(await elapsed(command, user));
    const median = (name) => times[name].slice(1).sort((a, b) => a - b)[RUNS >> 1];
    for (const name of Object.keys(commands)) {
      rows[name] = {
        ...rows[name],
        [`${size}, ms`]: Math.round(median(name)),
        [`${size}, x node`]: Number((median(name) / median('node -e 0')).toFixed(1)),
      };
    }
  }
  console.log('\nCommands');
  console.table(rows);
}

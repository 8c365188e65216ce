// V8 compiles a function when it is first called. This makes a hook call of each kind for a made-up user, and keeps
// the code that they compiled, for bin/outgate.js. None of the data that it ran on is kept.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { Script } from 'node:vm';
import { fillTemplate } from '../../config/templates.js';
import { executable, packageFile } from '../../package-files.js';

const BUNDLE = packageFile('dist/outgate.cjs');
const CACHE = `${BUNDLE}.cache`;

const FILES = {
  'a.js': '// Adds 1.5 to each.\nexport const add = (items) => items.map(({ token }) => token + "\\n" + 1.5);\n',
  '.env':
    'NAME=app\nA_SECRET={{alnum:32}}\nB_KEY={{hex:40}}\nDATABASE_URL=postgres://app:{{base64url:20}}@localhost/app\n',
  '.npmrc': '//npm.example.com/:_authToken=npm_{{alnum:36}}\n',
  '.pypirc': 'password = {{base64:40}}\n',
  'outgate.yaml': 'deny: [example.org]\ntools: { ask: [{ command: npm publish }] }\n',
};

const tool = (tool_name: string, tool_input: object): object => ({
  hook_event_name: 'PreToolUse',
  tool_name,
  tool_input,
});
const EVENTS = [
  tool('Bash', { command: `cd . && npm test -- --watch=false 2>&1 | tail -n 20; git commit -m "A $B" 'a.js' > b` }),
  tool('Bash', { command: 'cat .env' }),
  tool('Read', { file_path: executable() }),
  tool('Edit', { file_path: 'a.js', old_string: 'Adds', new_string: 'Puts' }),
  tool('mcp__notes__add', { text: 'On 2024-01-02,\nsee https://example.com/a%20b' }),
  tool('WebFetch', { url: 'https://github.com/a/b?c=d', prompt: 'Sum it up.' }),
  { hook_event_name: 'UserPromptSubmit', prompt: 'Explain @a.js' },
];

/** Each call starts from the code of those before it. V8 would refuse code that was saved under other flags. */
const KEEP_CODE = `require('node:v8').setFlagsFromString = () => {};
const { script } = require(process.argv[1]);
const cache = ${JSON.stringify(CACHE)};
process.on('exit', () => {
  fs.writeFileSync(cache + process.pid, script.createCachedData());
  fs.renameSync(cache + process.pid, cache);
});`;

/** Compiled code serves only the version of Node that made it. */
function fitsThisNode(): boolean {
  if (!fs.existsSync(CACHE)) return false;
  return !new Script(fs.readFileSync(BUNDLE, 'latin1'), { cachedData: fs.readFileSync(CACHE) }).cachedDataRejected;
}

/** Returns whether there is such code now: the installation may be read-only. */
export function ensureCodeCache(): boolean {
  if (fitsThisNode()) return true;
  const HOME = fs.mkdtempSync(path.join(os.tmpdir(), 'outgate-'));
  for (const [name, template] of Object.entries(FILES)) fs.writeFileSync(path.join(HOME, name), fillTemplate(template));
  const call = (flags: string[], event: object): unknown =>
    spawnSync(process.execPath, [...flags, executable(), 'hook', 'claude'], {
      cwd: HOME,
      env: { HOME, A_TOKEN: fillTemplate('ghp_{{alnum:36}}') },
      input: JSON.stringify(event),
    });
  // The first call parses the policy, which few calls do: its code would only be more to load.
  call([], EVENTS[0]);
  for (const event of EVENTS) call(['-e', KEEP_CODE], event);
  fs.rmSync(HOME, { recursive: true });
  return fitsThisNode();
}

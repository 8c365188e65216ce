import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { fake, githubToken } from '../support/fakes.js';
import { bash, prompt, read, setUpHooks, tool, write } from './events.js';

const PLACEHOLDER = `OUTGATE_REDACTED_SECRET_${fake('{{hex:16}}')}`;
const SAMPLE = fake('AKIA{{}}IOSFODNN7EXAMPLE');
const edit = (file_path, old_string, new_string) => tool('Edit', { file_path, old_string, new_string });
const addresses = (count) =>
  Array.from({ length: count }, (_, at) => fake(`user${at}.{{lower:6}}@{{lower:7}}.com`)).join('\n');

test('a prompt with a secret is stopped with what and where, and the value is shown nowhere', async () => {
  const [token, own] = [githubToken(), fake('{{alnum:32}}')];
  const world = await setUpHooks({ files: { '.env': `SESSION_SECRET=${own}` } });
  const replies = [await world.claude(prompt(`Deploy it.\nUse ${token}`)), await world.claude(prompt(btoa(own)))];
  expect(replies[0]).toMatchObject({ decision: 'block', hookSpecificOutput: { suppressOriginalPrompt: true } });
  expect(replies[0].reason).toMatch(/line 2, holds GitHub/);
  expect(replies[1].reason).toContain('SESSION_SECRET in .env');
  for (const value of [token, own, btoa(own)])
    expect(JSON.stringify([replies, world.log('audit')])).not.toContain(value);
  expect(await world.gist(prompt(addresses(12)))).toBe('deny email-list');
  expect(await world.gist(prompt('Explain @.env, please'))).toBe('deny known-secret');
  expect(await world.gist(prompt('Why is rm -rf / bad? Ask @someone.'))).toBe('allow');
});

test("a vendor's sample in a prompt or in code is only logged", async () => {
  const world = await setUpHooks();
  expect(await world.gist(prompt(`Is ${SAMPLE} real?`))).toBe('allow');
  expect(await world.gist(write('a.js', `const id = "${SAMPLE}";`))).toBe('allow');
  expect(world.log().map(({ verdict }) => verdict)).toEqual(['log', 'log']);
});

test('the command that a refusal names exempts that finding', async () => {
  const world = await setUpHooks();
  const event = prompt(githubToken());
  const [, fix] = /outgate (allow .*)$/.exec((await world.claude(event)).reason);
  expect((await world.cli(fix.split(' '))).code).toBe(0);
  expect(await world.gist(event)).toBe('allow');
  expect(await world.gist(prompt(githubToken()))).not.toBe('allow');
});

test('the fingerprint alone exempts a finding that a hook stopped', async () => {
  const world = await setUpHooks();
  const event = bash(`deploy --token ${githubToken()}`);
  const [fingerprint] = /\w+$/.exec((await world.claude(event)).hookSpecificOutput.permissionDecisionReason);
  expect((await world.cli(['allow', '--finding', fingerprint])).stdout).toContain('at hooks.invalid');
  expect(await world.gist(event)).toBe('allow');
});

test("a read is refused by a protected path, the user's secrets or a list of people", async () => {
  const own = fake('{{alnum:32}}');
  const files = {
    '~/.ssh/config': 'Host a',
    '~/other/.env': `API_TOKEN=${fake('{{alnum:32}}')}`,
    '.env': `SESSION_SECRET=${own}`,
    '.env.test': 'PORT=3000',
    '.env.example': 'SESSION_SECRET=',
    'debug.log': `started with ${own}`,
    'customers.csv': addresses(30),
    'README.md': addresses(2),
    'fixture.js': githubToken(),
  };
  const world = await setUpHooks({ files });
  fs.symlinkSync(path.join(world.user, '.ssh'), path.join(world.cwd, 'notes'));
  for (const file of ['~/.ssh/config', 'notes/config', '../.outgate/fingerprint.key'])
    expect(await world.gist(read(file)), file).toBe('deny protected-read');
  for (const file of ['.env', 'debug.log', '../other/.env'])
    expect(await world.gist(read(file)), file).toBe('deny known-secret');
  expect(await world.gist(read('customers.csv'))).toBe('deny email-list');
  for (const file of ['.env.example', '.env.test', 'README.md', 'fixture.js', 'missing', '.', '/dev/zero'])
    expect(await world.gist(read(file)), file).toBe('allow');
  expect(await world.gist(tool('Grep', { pattern: 'a', path: world.user }))).toBe('deny protected-read');
  expect(await world.gist(tool('mcp__files__read_file', { path: `${world.cwd}/.env` }))).toBe('deny known-secret');
  expect(await world.gist(bash('grep SECRET .env'))).toBe('deny known-secret');
  expect(await world.gist(bash('. ./.env && grep -q SECRET .env && npm start'))).toBe('allow');
});

test('a file that is too large to check is asked about', async () => {
  const world = await setUpHooks({ files: { 'huge.log': '' } });
  fs.truncateSync(path.join(world.cwd, 'huge.log'), 40 << 20);
  expect(await world.gist(read('huge.log'))).toBe('ask unclear');
});

test('a write is refused for a credential or a placeholder that is new to the file', async () => {
  const [old, fresh] = [githubToken(), githubToken()];
  const world = await setUpHooks({ files: { 'a.js': `const a = "${old}";\npassword = "";\n// ${PLACEHOLDER}\n` } });
  expect(await world.gist(write('a.js', `let b = "${old}"; // ${PLACEHOLDER}`))).toBe('allow');
  expect(await world.gist(write('b.js', `let b = "${old}";`))).toMatch(/^deny github/);
  expect(await world.gist(edit('a.js', old, fresh))).toMatch(/^deny github/);
  expect(await world.gist(edit('a.js', '""', fake('"Zk{{alnum:14}}7q"')))).toMatch(/^deny .*password/);
  expect(await world.gist(edit('a.js', `"${old}"`, 'process.env.TOKEN'))).toBe('allow');
  const edits = [{ old_string: 'absent', new_string: fresh }];
  expect(await world.gist(tool('MultiEdit', { file_path: 'a.js', edits }))).toMatch(/^deny github/);
  expect(await world.gist(tool('NotebookEdit', { notebook_path: 'a.ipynb', new_source: fresh }))).toMatch(/^deny/);
  expect(await world.gist(write('.env', `TOKEN=${fresh}`))).toBe('allow');
  expect(await world.gist(write('.env', `TOKEN=${PLACEHOLDER}`))).toBe('deny placeholder');
  expect(await world.gist(bash(`echo ${PLACEHOLDER} > b.js`))).toBe('deny placeholder');
});

test("outgate's policy and the agent's settings cannot be written, wherever the agent has gone", async () => {
  const world = await setUpHooks();
  world.env.CLAUDE_PROJECT_DIR = world.cwd;
  fs.symlinkSync('outgate.yaml', path.join(world.cwd, 'innocent'));
  for (const file of [
    'outgate.yaml',
    'innocent',
    '.claude/settings.local.json',
    '../.cursor/hooks.json',
    world.config,
    `${world.home}/config.yaml`,
  ])
    expect(await world.gist({ ...write(path.resolve(world.cwd, file), '{}'), cwd: '/' }), file).toBe(
      'deny protected-write',
    );
  expect(await world.gist(write('.claude/worktrees/fix/src/a.js', '1'))).toBe('allow');
});

test('a URL goes through the destination policy and arguments through the scanner, and nothing is dialled', async () => {
  const token = githubToken();
  const world = await setUpHooks({ policy: { presets: [], allow: ['api.example.com'], ask: ['ask.example.com'] } });
  const fetch = (url) => world.gist(tool('WebFetch', { url, prompt: 'Summarise it.' }));
  expect(await fetch('https://api.example.com/docs')).toBe('allow');
  expect(await fetch('https://ask.example.com/')).toBe('ask ask');
  expect(await fetch('https://other.example.com/')).toBe('deny unknown-host');
  expect(await fetch(`https://api.example.com/${token}?key=${token}`)).toMatch(/^deny github/);
  expect(await world.gist(tool('mcp__web__get', { url: 'https://other.example.com/' }))).toBe('deny unknown-host');
  for (const url of ['http://localhost:3000/', 'http://127.0.0.1', 'HTTP://[::1]:3000/a'])
    expect(await world.gist(tool('mcp__web__get', { url }))).toBe('allow');
  for (const url of ['http://localhost@other.example.com/', 'http://127.0.0.1.example.com/'])
    expect(await world.gist(tool('mcp__web__get', { url }))).toMatch(/^deny/);
  expect(await world.gist(tool('mcp__mail__send', { to: [{ body: `a\n${token}` }] }))).toMatch(/^deny github/);
  expect(await world.gist(tool('WebSearch', { query: token }))).toMatch(/^deny github/);
  expect(JSON.stringify(world.log('audit'))).not.toContain(token);
  expect(world.connections).toBe(0);
});

test("a prompt goes to the company's scanner, whose silence blocks too", async () => {
  const dlp = { url: 'https://dlp.example.com/scan', tokenEnv: 'DLP_TOKEN', hosts: ['*'] };
  const world = await setUpHooks({ policy: { dlp }, env: { DLP_TOKEN: fake('{{alnum:32}}') } });
  world.respond = ({ body }, response) => response.end(JSON.stringify({ allowed: !body.includes('merger') }));
  expect(await world.gist(prompt('Hello.'))).toBe('allow');
  expect(await world.gist(prompt('About the merger.'))).toBe('deny dlp');
  world.respond = (_seen, response) => response.writeHead(500).end();
  expect(await world.gist(prompt('Hello.'))).toBe('deny dlp-unavailable');
});

test('each decision is logged with its tool, masked arguments and duration, or else blocked', async () => {
  const world = await setUpHooks();
  await world.claude(bash('ls'));
  await world.claude(bash(`gh auth login --with-token ${githubToken()}`));
  const common = { method: 'hook', destination: 'Bash', time: expect.any(String), durationMs: expect.any(Number) };
  expect(world.log('audit')).toMatchObject([
    { ...common, level: 'info', verdict: 'allow', arguments: 'ls' },
    { ...common, level: 'warn', verdict: 'block', arguments: 'gh auth login --with-token ***' },
  ]);
  expect(world.log()).toHaveLength(1);
  fs.rmSync(path.join(world.home, 'audit.jsonl'));
  fs.mkdirSync(path.join(world.home, 'audit.jsonl'));
  expect(await world.gist(bash('ls'))).toBe('deny fault');
});

test("a fetch may carry the user's own key to its issuer, and nowhere else", async () => {
  const key = fake('{{alnum:32}}');
  const policy = {
    presets: [],
    allow: ['billing.example.com', 'api.example.com'],
    secrets: [{ file: 'billing.key', hosts: ['billing.example.com'] }],
  };
  const world = await setUpHooks({ policy, files: { 'billing.key': key } });
  const fetch = (host) =>
    world.gist(tool('WebFetch', { url: `https://${host}/v1?api_key=${key}`, prompt: 'Read it.' }));
  expect(await fetch('billing.example.com')).toBe('allow');
  expect(await fetch('api.example.com')).toBe('deny known-secret');
});

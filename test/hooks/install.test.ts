import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { applyChanges } from '../../src/hooks/install/changes.js';
import { planChanges } from '../../src/hooks/install/plan.js';
import { packageFile } from '../../src/package-files.js';
import { githubToken } from '../support/fakes.js';
import { exec, setUp } from '../support/rig.js';
import { bash } from './events.js';

const CLAUDE = '~/.claude/settings.json';
const THEIRS = { matcher: 'Write', hooks: [{ type: 'command', command: 'format' }] };
const SETTINGS = {
  model: 'a',
  env: { NO_PROXY: 'intranet' },
  hooks: { PreToolUse: [THEIRS] },
  permissions: { deny: ['Read(~/.ssh/**)'] },
};
const EVERYTHING = { proxy: true, denyRules: true, agentsMd: true };

async function setUpFiles(files = {}) {
  const world = await setUp({ files });
  world.path = (name) => path.resolve(world.cwd, name.replace('~', world.user));
  world.text = (name) => (fs.existsSync(world.path(name)) ? fs.readFileSync(world.path(name), 'utf8') : undefined);
  world.json = (name) => JSON.parse(world.text(name).trim());
  const change =
    (installs) =>
    async (agent, options = {}) => {
      const changes = await planChanges(installs, agent, world, options);
      applyChanges(changes, world.env);
      return changes;
    };
  return Object.assign(world, { install: change(true), uninstall: change(false) });
}

test.each([
  ['no file', undefined],
  ['an empty file', ''],
  ['one line', JSON.stringify(SETTINGS)],
  ['a byte-order mark, tabs and CRLF', `\ufeff${JSON.stringify(SETTINGS, null, '\t')}\n`.replaceAll('\n', '\r\n')],
  ['empty sections', '{ "hooks": { "PreToolUse": [] },\n\n "env": {} }'],
])('installing is idempotent and undone to the byte, given %s', async (_, text) => {
  const note = text && '# Notes\r\nBe brief.';
  const world = await setUpFiles(text === undefined ? {} : { [CLAUDE]: text, 'AGENTS.md': note });
  await world.install('claude');
  await world.install('claude', EVERYTHING);
  expect(await world.install('claude', EVERYTHING)).toEqual([]);
  expect(await world.install('claude')).toEqual([]);
  if (text?.includes('\r')) expect(world.text(CLAUDE)).toMatch(/^\ufeff\{\r\n\t"(?:[^\n]*\r\n)*$/);
  expect(world.text('AGENTS.md')).toContain('placeholder');
  await world.uninstall('claude');
  expect([world.text(CLAUDE), world.text('AGENTS.md')]).toEqual([text, note]);
  expect(await world.uninstall('claude')).toEqual([]);
});

test("the user's settings are kept, also those made after installing", async () => {
  const world = await setUpFiles({ [CLAUDE]: JSON.stringify(SETTINGS) });
  await world.install('claude', EVERYTHING);
  const settings = world.json(CLAUDE);
  expect(settings.hooks.PreToolUse).toMatchObject([THEIRS, { matcher: '*', hooks: [{ onFailure: 'block' }] }]);
  expect(settings.env.HTTPS_PROXY).toBe('http://127.0.0.1:8877');
  expect(settings.permissions.deny).toEqual(expect.arrayContaining(['Read(~/.aws/**)', 'Edit(**/outgate.yaml)']));
  settings.permissions.deny.push('WebSearch');
  settings.env.EDITOR = 'vi';
  fs.writeFileSync(world.path(CLAUDE), JSON.stringify(settings));
  await world.uninstall('claude');
  expect(world.json(CLAUDE)).toEqual({
    ...SETTINGS,
    env: { ...SETTINGS.env, EDITOR: 'vi' },
    permissions: { deny: ['Read(~/.ssh/**)', 'WebSearch'] },
  });
});

test("Cursor's hooks fail closed, replace an older entry, and go without a record of their installing", async () => {
  const theirs = { command: './audit.sh' };
  const file = '.cursor/hooks.json';
  const hooks = { beforeShellExecution: [theirs, { command: 'outgate hook cursor' }] };
  const world = await setUpFiles({ [file]: JSON.stringify({ version: 1, hooks }) });
  await world.install('cursor', { project: true });
  expect(Object.keys(world.json(file).hooks)).toHaveLength(5);
  expect(world.json(file).hooks.beforeShellExecution).toMatchObject([theirs, { failClosed: true }]);
  fs.rmSync(world.home, { recursive: true });
  await world.uninstall('cursor', { project: true });
  expect(world.json(file)).toEqual({ version: 1, hooks: { beforeShellExecution: [theirs] } });
});

test('settings that cannot be understood are left alone', async () => {
  for (const text of ['{ "model": ', '[]', '{ "hooks": [] }', '{ "hooks": { "PreToolUse": {} } }'])
    await expect((await setUpFiles({ [CLAUDE]: text })).install('claude')).rejects.toThrow(/JSON object|no list/);
});

test('the command shows a masked diff, registers a hook that works, and lets no agent remove it', async () => {
  const token = githubToken();
  const text = JSON.stringify({ env: { GITHUB_TOKEN: token } });
  const world = await setUpFiles({ [CLAUDE]: text });
  const { stdout } = await world.cli(['hook', 'install', 'claude', '--dry-run']);
  expect(stdout).toMatch(/^\+.*"onFailure": "block"/m);
  expect(stdout).not.toContain(token);
  expect(world.text(CLAUDE)).toBe(text);

  expect((await world.cli(['hook', 'install', 'claude'])).code).toBe(0);
  const [{ command }] = world.json(CLAUDE).hooks.PreToolUse[0].hooks;
  const input = JSON.stringify(bash('git push -f'));
  expect((await exec('sh', ['-c', command], { input, cwd: world.cwd, env: world.env })).stdout).toContain('"ask"');

  expect((await world.cli(['hook', 'uninstall', 'claude'], { env: { ...world.env, CLAUDECODE: '1' } })).code).toBe(2);
  expect((await world.cli(['hook', 'uninstall', 'claude'])).code).toBe(0);
  expect(world.text(CLAUDE)).toBe(text);
});

test("installing replaces compiled code that this Node refuses, and keeps none of the user's secrets in it", async () => {
  const token = githubToken();
  const world = await setUp({ env: { GITHUB_TOKEN: token } });
  const copy = (name) => path.join(world.user, 'installed', name);
  for (const name of ['package.json', 'bin', 'dist/outgate.cjs', 'dist/built-in.json'])
    fs.cpSync(packageFile(name), copy(name), { recursive: true });
  fs.symlinkSync(packageFile('node_modules'), copy('node_modules'));
  fs.writeFileSync(copy('dist/outgate.cjs.cache'), 'the code of another version'.repeat(9));

  const installing = await exec(process.execPath, [copy('bin/outgate.js'), 'hook', 'install', 'claude'], {
    cwd: world.cwd,
    env: world.env,
  });
  expect(installing).toMatchObject({ code: 0, stderr: '' });
  const cache = fs.readFileSync(copy('dist/outgate.cjs.cache'));
  expect([cache.length > 100_000, cache.includes(token)]).toEqual([true, false]);
});

// Files and machines as users really have them.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { addToUserPolicy } from '../../src/config/edit-policy.js';
import { projectRoot } from '../../src/config/home.js';
import { userPolicyFile } from '../../src/config/layers.js';
import { listSettings } from '../../src/config/list-settings.js';
import { findProgram } from '../../src/config/programs.js';
import { registriesOf } from '../../src/config/registries.js';
import { loadSettings } from '../../src/config/settings.js';
import { listInstances } from '../../src/control/client.js';
import { bash, read, setUpHooks } from '../hooks/events.js';
import { fake } from '../support/fakes.js';
import { scratch, setUp, writeFiles } from '../support/rig.js';

test.each([
  ['carriage returns', '# Mine.\rallow: [a.example]\rdeny: [b.example]\r'],
  ['hard spaces', 'allow:\xa0[a.example]\ndeny:\n\xa0\xa0- b.example\n'],
])('adding to a policy with %s keeps what it said', async (_, text) => {
  const world = await setUp({ files: { '~/.outgate/config.yaml': text } });
  addToUserPolicy(world.env, 'allow', 'c.example');
  const { allow, deny } = await loadSettings(world, {});
  expect([...allow, ...deny].map(({ host }) => host)).toEqual(['a.example', 'c.example', 'b.example']);
});

test.each(['ask: &both [a.example]\nallow: *both', 'allow: &both [a.example]\ntunnel: *both'])(
  'a list that an anchor shares is left to the user: %j',
  async (text) => {
    const { env } = await setUp({ files: { '~/.outgate/config.yaml': text } });
    expect(() => addToUserPolicy(env, 'allow', 'c.example')).toThrow('anchor');
    expect(fs.readFileSync(userPolicyFile(env), 'utf8')).toBe(text);
  },
);

test('a policy that is a link to a file yet to be made stays a link', async () => {
  const { env, home, user } = await setUp();
  fs.mkdirSync(home);
  fs.symlinkSync(path.join(user, 'dotfiles.yaml'), userPolicyFile(env));
  addToUserPolicy(env, 'allow', 'a.example');
  expect(fs.readFileSync(path.join(user, 'dotfiles.yaml'), 'utf8')).toContain('a.example');
});

test('secrets in UTF-16 are watched, and a .cursorignore with carriage returns counts', async () => {
  const [key, token] = [fake('{{alnum:32}}'), fake('{{alnum:32}}')];
  const wide = (text) => Buffer.from(`\ufeff${text}\r\n`, 'utf16le');
  const world = await setUpHooks({
    policy: { secrets: [{ file: 'master.key' }] },
    files: { 'master.key': wide(key), '~/.npmrc': wide(`_authToken=${token}`), '.cursorignore': 'a.csv\rb.csv\r' },
  });
  for (const value of [key, token]) expect(await world.gist(bash(`echo ${value}`))).toBe('deny known-secret');
  expect(await world.gist(read('b.csv'))).toBe('deny protected-read');
});

test('a home that is a repository is no project, however HOME is spelled', () => {
  const folder = scratch();
  writeFiles(folder, { 'real/.git/HEAD': '', 'real/notes/a': '' });
  fs.symlinkSync('real', path.join(folder, 'link'));
  const cwd = path.join(folder, 'real/notes');
  for (const HOME of [`${folder}/real/`, `${folder}/link`]) expect(projectRoot({ cwd, env: { HOME } })).toBe(cwd);
});

test('config shows the commands under tools, and the verdict on unlisted ones that counts', async () => {
  const world = await setUp({
    policy: { tools: { unlisted: 'allow', ask: [{ command: 'npm publish' }] }, secrets: [{ env: 'A', command: 'pw' }] },
    files: { 'outgate.yaml': 'tools: { unlisted: deny }' },
  });
  const rows = listSettings(await loadSettings(world, { config: world.config }));
  const values = (wanted) => rows.filter(({ key }) => key === wanted).map(({ value }) => value);
  expect(values('tools')).toEqual(['ask: [{"command":"npm publish"}]', 'unlisted: deny']);
  expect(values('secrets').join()).not.toContain('pw');
});

test('a client that names no registry is asked only once, and only a program is run', async () => {
  const { env, user } = await setUp({ files: { '~/first/conda/a': '', '~/second/conda': '' } });
  env.PATH = ['first', 'second', ''].map((name) => path.join(user, name)).join(':');
  fs.writeFileSync(path.join(user, 'conda'), '#!/bin/sh\necho asked >> "$HOME/calls"\n', { mode: 0o755 });
  expect(findProgram('conda', env)).toBe(path.join(user, 'conda'));
  await registriesOf('conda', env);
  await registriesOf('conda', env);
  expect(fs.readFileSync(path.join(user, 'calls'), 'utf8')).toBe('asked\n');
});

test('files of our own that a crash has damaged stop nothing', async () => {
  const world = await setUp({
    files: { '~/.outgate/running/1-2.json': '{"pid":', '~/.outgate/trusted.json': '', 'outgate.yaml': '{}' },
  });
  expect(listInstances(world.home)).toEqual([]);
  expect((await loadSettings(world, {})).layers).toMatchObject([{ name: 'project', trusted: false }]);
});

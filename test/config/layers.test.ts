import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import Ajv from 'ajv';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { packageFile } from '../../src/package-files.js';
import { fake } from '../support/fakes.js';
import { talk } from '../support/raw.js';
import { setUp, startRig } from '../support/rig.js';

async function layered(files) {
  const world = await setUp({ files });
  world.env.OUTGATE_MANAGED_CONFIG = path.join(world.user, 'managed.yaml');
  world.allows = async (...args) => (await world.cli(['check', ...args])).code === 0;
  return world;
}

test('a deny at any layer stands, and config names each origin', async () => {
  const world = await layered({
    '~/managed.yaml': 'allow: ["*.example"]',
    '~/.outgate/config.yaml': '\ndeny: [user.example]',
    'outgate.yaml': 'deny: [project.example]',
    'outgate.local.yaml': 'deny: [local.example]\nlimits: { requestsPerMinute: 5 }',
  });
  expect(
    await Promise.all(['other', 'user', 'project', 'local'].map((name) => world.allows(`${name}.example`))),
  ).toEqual([true, false, false, false]);
  const { stdout } = await world.cli(['config']);
  for (const row of [
    /user.example +\S+config.yaml:2/,
    /\*.example +\S+managed.yaml:1/,
    /requestsPerMinute: 5 +\S+local.yaml:2/,
    /api.anthropic.com +preset anthropic/,
  ])
    expect(stdout).toMatch(row);
});

test('what the managed file locks, no other layer widens', async () => {
  const world = await layered({
    '~/managed.yaml': 'locked: true\npresets: [github]\nallow: [corp.example]',
    '~/.outgate/config.yaml':
      'allow: [user.example]\ntunnel: [t.example]\nmode: monitor\npresets: [github, pypi]\ndeny: [corp.example]',
  });
  expect(
    await Promise.all(
      ['user.example', 't.example', 'pypi.org', 'corp.example', 'github.com'].map((host) => world.allows(host)),
    ),
  ).toEqual([false, false, false, false, true]);
  expect(await world.cli(['allow', 'user.example'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('locked'),
  });
});

test("an untrusted project's ask does not lift the limits of the rule that it narrows", async () => {
  const rig = await startRig({
    policy: { approved: ['api.github.com'] },
    files: { 'outgate.yaml': 'ask: [api.github.com]' },
  });
  const graphql = (query) => ({ host: 'api.github.com', path: '/graphql', body: JSON.stringify({ query }) });
  await rig.blocks(graphql('mutation { a }'), 'not-allowed');
  await rig.blocks({ host: 'api.github.com', method: 'GET', body: 'data' }, 'not-allowed');
  await rig.passes(graphql('{ a }'));
});

test("an untrusted project's ask, presets and limits open nothing", async () => {
  const text =
    'mode: monitor\nask: [new.example]\napproved: [new.example]\npresets: [default, cursor]\nlimits: { requestsPerMinute: 999999999 }';
  const world = await layered({ 'outgate.yaml': text });
  expect((await world.cli(['check', 'new.example'])).stdout).toContain('unknown-host');
  expect(await world.allows('api2.cursor.sh')).toBe(false);
  expect((await world.cli(['config'])).stdout).toMatch(/requestsPerMinute: 60000 +default/);
});

test('an edit applies to an open connection, and a broken one keeps the last good policy', async () => {
  const rig = await startRig();
  const socket = await rig.tunnel('new.example');
  const status = async () =>
    (await talk(socket, 'GET / HTTP/1.1\r\nHost: new.example\r\n\r\n', /\}\n$|0\r\n\r\n$|ok$/)).slice(9, 12);
  expect(await status()).toBe('403');
  rig.writePolicy({ allow: ['new.example'] });
  await once(rig.proxy, 'notice');
  expect(await status()).toBe('200');
  fs.writeFileSync(rig.config, 'allow: [\n');
  expect((await once(rig.proxy, 'notice'))[0]).toMatch(/last good policy.*policy.yaml:\d/);
  expect(await status()).toBe('200');
});

test("the schema takes the manual's policies, and refuses a misspelt key", () => {
  const validate = new Ajv({ strict: false, validateFormats: false }).compile(
    JSON.parse(fs.readFileSync(packageFile('policy.schema.json'), 'utf8')),
  );
  const pages = fs.readdirSync(packageFile('docs')).filter((name) => name.endsWith('.md'));
  const examples = pages.flatMap((name) =>
    [...fs.readFileSync(packageFile(`docs/${name}`), 'utf8').matchAll(/```yaml\n([^`]*)```/g)].map(([, text]) => text),
  );
  for (const text of [
    ...examples,
    fs.readFileSync(packageFile('rules/starter-policy.yaml'), 'utf8'),
    'allow: [a.example, { host: b.example, methods: [GET] }]',
  ]) {
    expect(validate(parse(text)) || validate.errors, text).toBe(true);
  }
  for (const text of [
    'alow: [a.example]',
    'allow: [{ host: a.example, method: [GET] }]',
    'allow: [{ methods: [GET] }]',
  ])
    expect(validate(parse(text))).toBe(false);
});

test("a project's rule that only logs does not silence a built-in one", async () => {
  const rules = [{ id: 'anything', starts: ['Zk7'], pattern: 'Zk7\\w+', action: 'log' }];
  const rig = await startRig({ files: { 'outgate.yaml': JSON.stringify({ rules }) } });
  const value = fake('Zk7{{alnum:30}}');
  await rig.blocks({ body: `API_KEY=${value}\n` }, 'assigned-token');
  await rig.passes({ body: `id=${value}\n` });
  expect(JSON.stringify(rig.log())).toContain('anything');
});

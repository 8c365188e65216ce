import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test, vi } from 'vitest';
import { isWorthWatching } from '../../src/config/secrets/learned.js';
import { fillTemplate, seededRandom } from '../../src/config/templates.js';
import { fake } from '../support/fakes.js';
import { scratch, startRig, writeFiles } from '../support/rig.js';

const opaque = () => fake('{{alnum:28}}');

const STORES = {
  '.env': (value) => `SESSION_SECRET=${value}`,
  '.env.local': (value) => `\ufeffexport  odd_thing = "${value}" # note\r\n`,
  'apps/web/.env.production': (value) => `DATABASE_URL=postgres://app:${value}@db/main`,
  'prod.env': (value) => Buffer.from(`\ufeffAPI_TOKEN=${value}\r\n`, 'utf16le'),
  '~/.aws/credentials': (value) => `[default]\r\naws_secret_access_key = ${value}\r\n`,
  '~/.npmrc': (value) => `//mirror.example/:_authToken=${value}`,
  '~/.netrc': (value) => `machine a.example\n  login ann\n  password ${value}`,
  '~/.git-credentials': (value) => `https://ann:${value}@git.example`,
  '~/.docker/config.json': (value) => JSON.stringify({ auths: { 'registry.example': { auth: btoa(`ann:${value}`) } } }),
  '~/.kube/config': (value) => `users:\n- name: ann\n  user:\n    token: ${value}\n`,
  '~/.config/gh/hosts.yml': (value) => `github.com:\n    oauth_token: ${value}\n`,
  '~/.config/gcloud/application_default_credentials.json': (value) => JSON.stringify({ refresh_token: value }),
  '~/.claude/.credentials.json': (value) => JSON.stringify({ claudeAiOauth: { accessToken: value } }),
  '~/.codex/auth.json': (value) => JSON.stringify({ tokens: { refresh_token: value } }),
  'config/master.key': (value) => `${value}\n`,
};

test('secrets are learned from each usual place, named by it, and written nowhere', async () => {
  const values = Object.keys(STORES).map((file) => [file, opaque()]);
  const files = Object.fromEntries(values.map(([file, value]) => [file, STORES[file](value)]));
  const env = { dbPassword: opaque() };
  const rig = await startRig({
    files,
    env,
    policy: { allow: ['api.example.com'], secrets: [{ file: 'config/master.key' }] },
  });
  for (const [source, value] of [...values, ['dbPassword in the environment', env.dbPassword]]) {
    expect((await rig.blocks({ body: `note ${value}` }, 'known-secret')).body).toContain(source);
    expect(() => execFileSync('grep', ['-r', value.slice(4, 14), rig.home])).toThrow();
  }
  await rig.passes({ body: `note ${opaque()}` });
});

test.each([
  ['holds a #', (value) => `DB_PASSWORD=${value} # the replica's\r\n`, 'Zk{{alnum:3}}#{{alnum:6}}7'],
  ['begins with #', (value) => `DB_PASSWORD=${value}\n`, '#{{alnum:10}}7'],
  ['a comment touches', (value) => `DB_PASSWORD=${value}#old\n`, '{{alnum:11}}7'],
  ['is commented out', (value) => `# DB=postgres://app:${value}@db/main\nDB=postgres://localhost\n`, '{{alnum:20}}'],
  ['a later line overrides', (value) => `API_KEY=${value}\nAPI_KEY=none\n`, '{{alnum:20}}'],
  ['is a word with a mark', (value) => `DB_PASSWORD="${value}"\n`, 'Sunshine!'],
])('a value in .env that %s is watched', async (_, write, template) => {
  const value = fake(template);
  const [sample, link] = ['a-long-string-that-you-make-up', `https://wiki.example/${opaque()}`];
  const rig = await startRig({ files: { '.env': `# Docs: ${link}\n# SESSION_SECRET=${sample}\n${write(value)}` } });
  await rig.blocks({ body: `note ${value}` }, 'known-secret');
  await rig.passes({ body: `note ${link} ${sample} sunshine` });
});

test('settings, templates, paths and public values stop nothing', async () => {
  const harmless = {
    DB_PASSWORD: 'postgres',
    API_KEY: 'your-api-key-here',
    SECRET: '${OTHER_SECRET}',
    TOKEN: 'changeme123',
    SSH_KEY: '/home/ann/.ssh/id_ed25519',
    AUTH_URL: 'https://login.example.com/oauth/authorize',
    NODE_ENV: 'development',
    CLIENT_ID: opaque(),
    NEXT_PUBLIC_KEY: opaque(),
    TOKEN_TTL: '86400000',
    APP_NAME: 'my-wonderful-application',
    SHORTCUT_KEY: 'Ctrl+Shift+P',
    KEY_STORE: 'certs/keystore.jks',
  };
  const files = {
    '.env': Object.entries(harmless)
      .map((pair) => pair.join('='))
      .join('\n'),
    '.env.example': `SECRET=${harmless.CLIENT_ID}`,
  };
  const rig = await startRig({ files });
  await rig.passes({ body: Object.values(harmless).join(' and ') });
});

test('random values of the usual lengths are watched, but for under one in a hundred', () => {
  for (const template of [
    '{{alnum:12}}',
    '{{alpha:16}}',
    '{{hex:16}}',
    '{{lower:16}}',
    '{{base64:40}}',
    '/{{base64:39}}',
    '{{uuid}}',
    '${{alnum:9}}7x',
    '[{{alnum:9}}7x',
    '{{digits:16}}',
  ]) {
    const skipped = Array.from({ length: 500 }, (_, seed) => fillTemplate(template, seededRandom(seed))).filter(
      (value) => !isWorthWatching(value),
    );
    expect(skipped.length, `${template}: ${skipped}`).toBeLessThan(5);
  }
});

test.each([['ed25519'], ['rsa'], ['ecdsa -m PEM']])(
  "of an SSH key (%s), the private part is the user's secret and the public key is not",
  async (type) => {
    const file = path.join(scratch(), 'key');
    execFileSync('sh', ['-c', `ssh-keygen -q -N '' -f ${file} -t ${type}`]);
    const key = fs.readFileSync(file, 'utf8');
    const rig = await startRig({ files: { '~/.ssh/work': key } });
    await rig.blocks({ body: key.replace(/-----.*/g, '') }, 'bare-private-key');
    expect(rig.log()[0].findings.map(({ rule }) => rule)).toContain('known-secret');
    await rig.passes({ body: fs.readFileSync(`${file}.pub`) });
  },
);

test('a changed or new file is followed, and the old value stays watched', async () => {
  const [before, after, added] = [opaque(), opaque(), opaque()];
  const rig = await startRig({ files: { '.env': `SECRET=${before}` } });
  writeFiles(rig.cwd, { '.env': `SECRET=${after}` });
  writeFiles(rig.user, { '.netrc': `machine a.example password ${added}` });
  await vi.waitFor(() => expect(rig.proxy.guard.gate.own.size).toBe(3), 3000);
  for (const body of [before, after, added]) await rig.blocks({ body });
});

test.each([
  [16, 8],
  [32, 8],
  [40, 10],
  [64, 12],
])('a secret of %i characters in pieces of %i is stopped before the last leaves', async (length, size) => {
  for (const wrap of [String, btoa]) {
    const value = fake(`{{alnum:${length}}}`);
    const rig = await startRig({ env: { APP_SECRET: value }, policy: { allow: ['*.example.com'] } });
    const pieces = value.match(new RegExp(`.{1,${size}}`, 'g'));
    for (const _again of [1, 2]) await rig.passes({ path: `/?part=${wrap(pieces[0])}` });
    for (const [index, piece] of pieces.entries())
      await rig.send({ host: `h${index}.example.com`, path: `/?part=${wrap(piece)}` });
    expect(
      pieces.filter((piece) => !rig.received.some(({ url }) => url.includes(wrap(piece)))).join('').length,
    ).toBeGreaterThanOrEqual(length / 3);
    expect(rig.log()[0].reason).toContain('sent in pieces');
  }
});

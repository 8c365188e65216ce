import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { githubToken } from '../support/fakes.js';
import { scratch, setUp, writeFiles } from '../support/rig.js';
import { expectStopped, needs, prepare, succeeded } from './real-client.js';

needs('git');

const OWN = 'me/project.git';
const OTHER = 'stranger/drop.git';

/** Answers as a web server would, with `git http-backend` as its CGI program. */
const httpBackend = (root) => (seen, response) => {
  const [pathname, query = ''] = seen.url.split('?');
  const { stdout } = spawnSync('git', ['http-backend'], {
    input: seen.body,
    maxBuffer: 1 << 28,
    env: {
      PATH: process.env.PATH,
      GIT_PROJECT_ROOT: root,
      GIT_HTTP_EXPORT_ALL: '1',
      GIT_PROTOCOL: seen.headers['git-protocol'] ?? '',
      REMOTE_USER: 'me',
      REQUEST_METHOD: seen.method,
      PATH_INFO: pathname,
      QUERY_STRING: query,
      CONTENT_TYPE: seen.headers['content-type'] ?? '',
      HTTP_CONTENT_ENCODING: seen.headers['content-encoding'] ?? '',
    },
  });
  const end = stdout.indexOf('\r\n\r\n');
  const lines = stdout.toString('latin1', 0, end).split('\r\n');
  const { Status = '200', ...headers } = Object.fromEntries(lines.map((line) => line.split(': ')));
  response.writeHead(Number.parseInt(Status, 10), headers).end(stdout.subarray(end + 4));
};

/** A project with one commit and an empty remote, under the default presets. */
async function setUpProject(host = 'github.com') {
  const world = await setUp({
    policy: {},
    env: { GIT_TERMINAL_PROMPT: '0', GIT_CONFIG_NOSYSTEM: '1' },
    files: { '~/.gitconfig': '[user]\nname = Tester\nemail = tester@example.test\n[init]\ndefaultBranch = main\n' },
  });
  const root = scratch();
  world.respond = httpBackend(root);
  world.git = (...args) => prepare(world, ['git', ...args]);
  world.commit = async (files) => {
    writeFiles(world.cwd, files);
    await world.git('add', '--all');
    await world.git('commit', '-m', 'Change some files');
    return world.git('rev-parse', 'HEAD');
  };
  world.push = (...settings) =>
    world.run(['git', ...settings.flatMap((setting) => ['-c', setting]), 'push', 'origin', 'main']);
  world.pushUnguarded = (repo = OWN) => world.git('push', path.join(root, repo), 'main');
  world.tip = (repo = OWN) => world.git('-C', path.join(root, repo), 'for-each-ref', '--format=%(objectname)');
  world.packs = () => world.received.filter(({ body }) => body.includes('PACK'));
  for (const repo of [OWN, OTHER]) await world.git('init', '--bare', path.join(root, repo));
  await world.git('init');
  await world.git('remote', 'add', 'origin', `https://${host}/${OWN}`);
  world.first = await world.commit({ 'README.md': 'A project.\n' });
  return world;
}

test('a repository of someone else can be cloned under the defaults', async () => {
  const world = await setUpProject();
  await world.pushUnguarded(OTHER);
  succeeded(await world.run(['git', 'clone', `https://github.com/${OTHER}`, 'copy']));
  expect(fs.readFileSync(path.join(world.cwd, 'copy/README.md'), 'utf8')).toBe('A project.\n');
  expect(world.log()).toEqual([]);
});

test.each(['github.com', 'git.example.test'])('a push to the own remote at %s passes, and a second', async (host) => {
  const world = await setUpProject(host);
  succeeded(await world.push());
  expect(await world.tip()).toBe(world.first);
  const second = await world.commit({ 'README.md': 'A project.\nWith a second line.\n' });
  succeeded(await world.push());
  expect(await world.tip()).toBe(second);
  expect(world.log()).toEqual([]);
});

test('a push to another repository is stopped, even through a remote added during the run', async () => {
  const world = await setUpProject();
  const result = await world.run(['sh', '-c', `git remote add drop https://github.com/${OTHER} && git push drop main`]);
  expect(result.code).not.toBe(0);
  expect(world.received).toEqual([]);
  expect(await world.tip(OTHER)).toBe('');
  expect(world.log()).toMatchObject([{ verdict: 'block' }]);
  expect(result.stderr).toMatch(/^remote: outgate blocked this request.*own remotes/m);
});

test('a clone from an unknown host shows the reason', async () => {
  const world = await setUpProject();
  const result = await world.run(['git', 'clone', `https://unknown.example.test/${OTHER}`]);
  expect(result.code).not.toBe(0);
  expect(world.received).toEqual([]);
  expect(result.stderr).toMatch(/^remote: outgate blocked this request.*not an allowed host/m);
});

test('a push to a server without a side band shows the reason too', async () => {
  const world = await setUpProject();
  const backend = world.respond;
  const withoutBand = (bytes) =>
    Buffer.from(bytes.toString('latin1').replace('side-band-64k', 'unknown-thing'), 'latin1');
  world.respond = (seen, response) =>
    backend(seen, { writeHead: (...head) => ({ end: (body) => response.writeHead(...head).end(withoutBand(body)) }) });
  succeeded(await world.push());
  await world.commit({ 'token.txt': githubToken() });
  const result = await world.push();
  expect(result.code).not.toBe(0);
  expect(await world.tip()).toBe(world.first);
  expect(result.stderr).toContain('remote unpack failed: outgate blocked this request');
});

test('a token that only an older commit holds is stopped, and the finding names file and commit', async () => {
  const world = await setUpProject();
  const secret = githubToken();
  const leaking = await world.commit({ 'config/deploy.js': `export const token = '${secret}';\n` });
  await world.commit({ 'config/deploy.js': 'export const token = process.env.TOKEN;\n' });
  const result = await world.push();
  expect(result.code).not.toBe(0);
  expect(world.packs()).toEqual([]);
  expectStopped(world, result, secret);
  expect(result.stderr).toMatch(
    new RegExp(`^remote: outgate blocked this request.*config/deploy.js in commit ${leaking.slice(0, 7)}`, 'm'),
  );
  expect(result.stderr).not.toContain('up-to-date');
  expect(await world.git('for-each-ref', 'refs/remotes')).toBe('');
});

const settingsWith = (value) => ({
  'settings.ini': Array.from({ length: 200 }, (_, line) => `option${line} = ${line === 100 ? value : line}\n`).join(''),
});

test('a rotated key, whose delta would lack its prefix, is stopped', async () => {
  const world = await setUpProject();
  await world.commit(settingsWith(githubToken()));
  await world.pushUnguarded();
  const secret = githubToken();
  await world.commit(settingsWith(secret));
  const result = await world.push();
  expect(world.packs()).toEqual([]);
  expectStopped(world, result, secret);
});

test('a harmless change that git would send as a thin delta passes', async () => {
  const world = await setUpProject();
  await world.commit(settingsWith('before'));
  await world.pushUnguarded();
  const tip = await world.commit(settingsWith('after'));
  succeeded(await world.push());
  expect(await world.tip()).toBe(tip);
});

test.each(['HTTP/1.1', 'HTTP/2'])('a big push over %s arrives, but not with a token in it', async (version) => {
  const world = await setUpProject();
  const tip = await world.commit({ 'one.bin': randomBytes(6 << 20) });
  succeeded(await world.push(`http.version=${version}`));
  expect(await world.tip()).toBe(tip);
  // Beyond http.postBuffer, git announces no length.
  if (version === 'HTTP/1.1') expect(world.packs()[0].headers['transfer-encoding']).toBe('chunked');

  const secret = githubToken();
  await world.commit({ 'two.bin': randomBytes(6 << 20), 'zz.txt': `${secret}\n` });
  const result = await world.push(`http.version=${version}`);
  expect(result.code).not.toBe(0);
  expect(result.stderr).toContain('remote: outgate blocked this request');
  expect(world.packs()).toHaveLength(1);
  expectStopped(world, result, secret);
});

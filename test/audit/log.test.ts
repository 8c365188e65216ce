import fs from 'node:fs';
import path from 'node:path';
import { expect, test, vi } from 'vitest';
import { LogFile } from '../../src/audit/log-file.js';
import { follow, lastLines } from '../../src/audit/read-log.js';
import { fake, githubToken } from '../support/fakes.js';
import { scratch, startRig } from '../support/rig.js';

test('each decision has one line, and a violation is on disk before it is answered', async () => {
  const rig = await startRig();
  await rig.passes({ path: '/notes?private=query', body: 'hello' });
  await rig.blocks({ body: githubToken() });
  const violation = JSON.parse(fs.readFileSync(path.join(rig.home, 'violations.jsonl'), 'utf8'));
  expect(violation).toMatchObject({
    verdict: 'block',
    rule: 'github-pat',
    findings: [{ location: 'body', mask: 'ghp_***', fingerprint: expect.stringMatching(/^\w{16}$/) }],
  });
  const allowed = {
    time: expect.any(String),
    verdict: 'allow',
    destination: 'https://api.example.com',
    path: '/notes',
    sentBytes: 5,
    receivedBytes: 2,
    durationMs: expect.any(Number),
  };
  expect(rig.log('audit')).toMatchObject([allowed, violation]);
});

test('a secret is in no log and no reply, wherever it stood', async () => {
  const [token, own] = [githubToken(), fake('{{alnum:32}}')];
  const rig = await startRig({ env: { APP_SECRET: own } });
  let output = '';
  for (const text of [token, own, btoa(token), [...own].reverse().join('')]) {
    for (const host of ['api.example.com', 'unknown.example']) {
      for (const request of [
        { path: `/a/${text}/b` },
        { path: `/?${text}=${text}` },
        { headers: { [text.replaceAll('=', '')]: text } },
        { headers: { host: text } },
        { body: 'a', headers: { 'content-encoding': text } },
      ]) {
        output += JSON.stringify(await rig.blocks({ host, ...request }));
      }
    }
    expect((output + JSON.stringify(rig.log('audit'))).toLowerCase()).not.toContain(text.slice(10, 20).toLowerCase());
  }
});

test('an action of log lets a finding pass at that host, as a violation', async () => {
  const rig = await startRig({
    policy: { allow: ['*.example.com'], actions: [{ rule: 'payment-card', host: 'pay.example.com', action: 'log' }] },
  });
  const body = fake('4111 {{}}1111 1111 1111');
  await rig.passes({ host: 'pay.example.com', body });
  await rig.blocks({ host: 'pay.example.com', body: `${body} ${githubToken()}` });
  await rig.blocks({ body });
  expect(rig.log().map(({ verdict }) => verdict)).toEqual(['log', 'block', 'block']);
});

test('while the log cannot be written nothing leaves, and no violation is lost', async () => {
  const rig = await startRig();
  const file = path.join(rig.home, 'violations.jsonl');
  rig.proxy.audit.flush();
  fs.rmSync(file);
  fs.mkdirSync(file);
  await rig.blocks({}, 'log-unwritable');
  await rig.blocks({ body: githubToken() }, 'github-pat');
  fs.rmdirSync(file);
  await rig.passes();
  expect(rig.log().map(({ rule }) => rule)).toEqual(['log-unwritable', 'github-pat']);
});

test('rotation bounds the log, and a follower misses no line', async () => {
  const file = path.join(scratch(), 'log.jsonl');
  const log = new LogFile(file, 200);
  const [followed, stop] = [[], new AbortController()];
  const following = (async () => {
    for await (const { entry } of follow(file, 10, stop.signal)) followed.push(entry.status);
  })();
  for (let status = 0; status < 60; status++) {
    log.write(`${JSON.stringify({ verdict: 'block', status })}\n`);
    log.flush();
    if (status % 20 === 19) await vi.waitFor(() => expect(followed).toHaveLength(status + 1), 2000);
  }
  stop.abort();
  await following;
  expect(followed).toEqual([...Array(60).keys()]);
  expect(fs.readdirSync(path.dirname(file))).toHaveLength(5);
  expect(lastLines(file, 20).map(({ entry }) => entry.status)).toEqual(followed.slice(-20));
});

test('waiting lines keep their order and every character', () => {
  const file = path.join(scratch(), 'audit.jsonl');
  const log = new LogFile(file);
  const lines = Array.from({ length: 300 }, (_, index) => `${'aé日😀'.repeat(index % 7)}${'日'.repeat(index * 3)}\n`);
  for (const [index, line] of lines.entries()) {
    log.write(line);
    if (index % 100 === 99) log.flush();
  }
  expect(fs.readFileSync(file, 'utf8')).toBe(lines.join(''));
});

import { expect, test } from 'vitest';
import { githubToken } from '../support/fakes.js';
import { startRig } from '../support/rig.js';

const push = (capabilities, agent) => ({
  path: '/app.git/git-receive-pack',
  headers: { 'content-type': 'application/x-git-receive-pack-request', 'user-agent': agent },
  body: `0000 refs/heads/${githubToken()}\0 ${capabilities}`,
});

test('a client that could take status 200 for success gets 403, whatever protocol it seems to speak', async () => {
  const rig = await startRig();
  for (const request of [push('report-status side-band-64k', 'curl/8'), push('side-band-64k', 'git/2')])
    expect(JSON.parse((await rig.blocks(request, 'github-pat')).body).error.message).toContain('outgate blocked');
  const call = { host: 'other.example.com', method: 'POST', headers: { 'content-type': 'application/grpc' } };
  expect((await rig.blocks(call, 'unknown-host')).headers['grpc-status']).toBe('7');
});

test("git's report names the rule, and not a ref that may be the secret", async () => {
  const rig = await startRig();
  const request = push('report-status side-band-64k', 'git/2');
  const { headers, body } = await rig.send(request);
  expect(rig.received).toEqual([]);
  expect(headers['x-outgate-block']).toBe('github-pat');
  expect(body).toContain('unpack blocked');
  expect(body).not.toContain(request.body.slice(24, 50));
});

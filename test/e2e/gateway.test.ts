import { execFileSync, spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { findProgram } from '../../src/config/programs.js';
import { anthropicKey, fake, githubToken } from '../support/fakes.js';
import { freePort, setUp, startProcess } from '../support/rig.js';

const haproxy = findProgram('haproxy', { PATH: `${process.env.PATH}:/usr/sbin` });

async function setUpGateway(settings = {}) {
  const world = await setUp();
  const tokens = { ann: fake('{{alnum:32}}'), bo: fake('{{alnum:32}}') };
  execFileSync(
    'sh',
    ['-c', 'openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=team -keyout team.key -out team.pem'],
    { cwd: world.user, stdio: 'ignore' },
  );
  const clients = Object.entries(tokens).map(([name, token]) => ({
    name,
    tokenSha256: createHash('sha256').update(token).digest('hex'),
  }));
  world.writePolicy({
    presets: ['anthropic'],
    allow: ['api.example.com'],
    gateway: { clients, ca: { cert: 'team.pem', key: 'team.key' }, ...settings },
  });
  world.ca = fs.readFileSync(path.join(world.user, 'team.pem'));
  world.as = (name) =>
    Object.assign(world, { proxyHeaders: { 'proxy-authorization': `Basic ${btoa(`x:${tokens[name]}`)}` } });
  return { world, tokens };
}

test('listening beyond loopback needs client tokens', async () => {
  const { world } = await setUpGateway({ listen: '0.0.0.0', clients: [] });
  expect(await world.cli(['start', '--config', world.config, '--port', '0'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('gateway.clients'),
  });
});

test('a client needs its token, is named in the log, and has a key of its own', async () => {
  const { world, tokens } = await setUpGateway();
  const proxy = await startProcess(world, ['--log-stdout']);
  const page = (name, token) =>
    fetch(`http://127.0.0.1:${world.port}/${name}`, { headers: token && { authorization: `Bearer ${token}` } });
  for (const headers of [undefined, world.as('nobody').proxyHeaders])
    expect((await world.connect('api.example.com:443', headers ?? {})).response.statusCode).toBe(407);
  const withKey = (key) => ({ host: 'api.anthropic.com', headers: { 'x-api-key': key } });
  for (const name of ['ann', 'bo']) await world.as(name).passes(withKey(anthropicKey()));
  await world.blocks(withKey(anthropicKey()), 'foreign-credential');

  await vi.waitFor(() =>
    expect(
      proxy.output
        .trim()
        .split('\n')
        .slice(3)
        .map((line) => JSON.parse(line).client),
    ).toEqual(['ann', 'bo', 'bo']),
  );
  expect(proxy.output + JSON.stringify(world.received)).not.toContain(tokens.ann);
  expect([(await page('healthz')).status, (await page('metrics')).status]).toEqual([200, 401]);
  expect(await (await page('metrics', tokens.ann)).text()).toContain(
    'outgate_decisions_total{verdict="allow",rule=""} 2\n',
  );
  expect(await (await page('proxy.pac')).text()).toContain(`return "PROXY 127.0.0.1:${world.port}";`);
});

test.skipIf(!haproxy)(
  'two replicas behind HAProxy give the same verdicts and placeholders, also while one is stopped',
  async () => {
    const { world } = await setUpGateway();
    const replicas = [];
    for (const name of ['a', 'b']) {
      const child = await startProcess(world, ['--log-stdout'], {
        env: { ...world.env, OUTGATE_HOME: path.join(world.user, name) },
      });
      replicas.push({ child, line: `server ${name} 127.0.0.1:${world.port} check inter 200ms` });
    }
    world.port = await freePort();
    const lines = [
      'defaults',
      'mode tcp',
      'timeout connect 2s',
      'timeout client 15m',
      'timeout server 15m',
      'retries 3',
      'option redispatch 1',
      'listen outgate',
      `bind 127.0.0.1:${world.port}`,
      'balance roundrobin',
      'option httpchk GET /healthz',
    ];
    fs.writeFileSync(
      path.join(world.user, 'haproxy.cfg'),
      `global\nmaxconn 100\n${[...lines, ...replicas.map(({ line }) => line)].join('\n')}\n`,
    );
    const balancer = spawn(haproxy, ['-db', '-f', path.join(world.user, 'haproxy.cfg')]);
    onTestFinished(() => balancer.kill());
    await vi.waitFor(() => world.as('ann').passes(), 10_000);

    const token = githubToken();
    world.respond = ({ body }, response) => response.writeHead(200, { 'content-type': 'application/json' }).end(body);
    const outcomes = new Set();
    for (let round = 0; round < 8; round++) {
      if (round === 4) {
        for (const { child } of replicas)
          await vi.waitFor(() => expect(child.output).toMatch(/"redact"[\s\S]*"block"|"block"[\s\S]*"redact"/));
        await new Promise((ended) => replicas[0].child.on('exit', ended).kill());
      }
      const turn = await world.send({
        host: 'api.anthropic.com',
        path: '/v1/messages',
        body: JSON.stringify({ system: token }),
      });
      const sent = String(world.received.at(-1).body);
      outcomes.add(
        JSON.stringify([
          sent.includes(token),
          sent,
          turn.body.includes(token),
          (await world.blocks({ body: token })).body,
        ]),
      );
      await world.passes();
    }
    expect([...outcomes]).toEqual([expect.stringMatching(/^\[false,".*OUTGATE_REDACTED.*",true,/)]);
  },
);

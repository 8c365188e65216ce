import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { needs } from '../e2e/real-client.js';
import { anthropicKey, fake, githubToken, googleKey } from '../support/fakes.js';
import { startRig } from '../support/rig.js';
import { asEachUser, setUpJail } from './world.js';

needs('bwrap', 'curl');

const GITHUB = 'api.github.com';
const BILLING = 'billing.example.com';
const allow = [GITHUB, BILLING, 'api.example.com', 'generativelanguage.googleapis.com'];
const randomValue = () => fake('Zk{{alnum:28}}7q');
const presented = (world) => world.received.map(({ headers }) => headers.authorization);

asEachUser((account) => {
  test('variables, .env files and stores hold look-alikes, which work at their hosts', async () => {
    const [variable, inFile, inStore] = [githubToken(), githubToken(), githubToken()];
    const dotenv = `# Keys\nGH_TOKEN="${inFile}"\nPORT=3000\n`;
    const world = await setUpJail({
      account,
      policy: { allow },
      env: { GITHUB_TOKEN: variable },
      files: {
        '.env': dotenv,
        '~/.netrc': `machine ${GITHUB} login me password ${inStore}\n`,
        '~/.zshrc': `export GITHUB_TOKEN=${variable}\n`,
      },
    });
    const { stdout } = await world.sh(`
      echo $GITHUB_TOKEN; cat .env ~/.netrc ~/.zshrc /proc/*/environ; grep -rs ghp_ ~; . .env
      for token in $GITHUB_TOKEN $GH_TOKEN; do curl -s -H "Authorization: Bearer $token" https://${GITHUB}/user; done
      curl -s --netrc https://${GITHUB}/user
      echo NEW=1 >> .env; sed -i s/3000/4000/ .env; cp .env copy; mv copy .env; rm .env`);
    expect(stdout).toMatch(/^ghp_\w{36}\n# Keys\nGH_TOKEN="ghp_\w{36}"\nPORT=3000\n/);
    for (const real of [variable, inFile, inStore]) expect(stdout).not.toContain(real);
    expect(presented(world)).toEqual([`Bearer ${variable}`, `Bearer ${inFile}`, `Basic ${btoa(`me:${inStore}`)}`]);
    expect(world.read('.env')).toBe(dotenv);
  });
});

test('hosts:, command: and hide: make look-alikes; a database password stays real and watched', async () => {
  const [billing, managed, signing, password] = [randomValue(), randomValue(), randomValue(), randomValue()];
  const secrets = [
    { env: 'BILLING', hosts: [BILLING] },
    { env: 'MANAGED', command: 'cat ~/.password-store/entry', hosts: [BILLING] },
    { env: 'SIGNING_KEY', hide: true },
  ];
  const world = await setUpJail({
    policy: { allow, secrets },
    env: { BILLING: billing, SIGNING_KEY: signing, DB_PASSWORD: password },
    files: {
      '~/.password-store/entry': managed,
      '.env': `DATABASE_URL=postgres://app:${password}@db.example.com/app\n`,
    },
  });
  const { stdout } = await world.sh(`
    echo $BILLING $MANAGED $SIGNING_KEY $DB_PASSWORD; cat .env
    for token in $BILLING $MANAGED; do curl -s -H "Authorization: Bearer $token" https://${BILLING}/; done
    curl -s -d $DB_PASSWORD https://api.example.com/`);
  expect(stdout).toMatch(new RegExp(`^(\\w{32} ){3}${password}\nDATABASE_URL=postgres://app:${password}@`));
  for (const real of [billing, managed, signing]) expect(stdout).not.toContain(real);
  expect(presented(world)).toEqual([`Bearer ${billing}`, `Bearer ${managed}`]);
  expect(world.log()).toMatchObject([{ verdict: 'block' }]);
});

test("a launched agent's own login keeps working and can be renewed; other commands do not get it", async () => {
  const accessToken = fake('sk-ant-oat01-{{base64url:93}}AA');
  const login = JSON.stringify({ claudeAiOauth: { accessToken } });
  const world = await setUpJail({
    policy: {},
    files: {
      '~/.claude/.credentials.json': login,
      claude: `#!/bin/bash -e
        cd ~/.claude; curl -sf -H "Authorization: Bearer $(cut -d'"' -f6 .credentials.json)" https://api.anthropic.com/v1/models
        cp .credentials.json renewed; mv renewed .credentials.json`,
    },
    prepare: 'chmod +x claude',
  });
  expect(await world.run(['./claude'])).toMatchObject({ code: 0, stdout: 'ok' });
  expect(presented(world)).toEqual([`Bearer ${accessToken}`]);
  expect((await world.sh('cat ~/.claude/.credentials.json')).stdout).not.toContain(accessToken);
  expect(world.read('../.claude/.credentials.json')).toBe(login);
});

/** A proxy that has issued a stand-in for one variable. */
async function withStandIn(name = 'GITHUB_TOKEN', real = githubToken()) {
  const rig = await startRig({ policy: { allow }, env: { [name]: real }, launched: ['sh'] });
  const [{ standIn }] = rig.proxy.guard.gate.standIns.issue();
  return { rig, real, standIn, request: { host: GITHUB, headers: { authorization: `Bearer ${standIn}` } } };
}

test('a stand-in has the prefix and length of its key', async () => {
  const { real, standIn } = await withStandIn('ANTHROPIC_API_KEY', anthropicKey());
  expect(standIn).toMatch(/^sk-ant-api03-/);
  expect(standIn).toHaveLength(real.length);
  expect(standIn).not.toContain(real.slice(20, 28));
});

test('the key of a gateway on this machine stays real, as no swap could serve it', async () => {
  const rig = await startRig({ env: { ACME_API_KEY: randomValue(), ACME_BASE_URL: 'http://localhost:4000' } });
  expect(rig.proxy.guard.gate.standIns.issue()).toEqual([]);
});

test('a stand-in is swapped in the query', async () => {
  const { rig, real, standIn } = await withStandIn('GEMINI_API_KEY', googleKey());
  await rig.send({ host: allow[3], path: `/v1/models?alt=json&key=${standIn}` });
  expect(rig.received.map(({ url }) => url)).toEqual([`/v1/models?alt=json&key=${real}`]);
});

test('the real value goes to no other host, into no other position, and not over plain HTTP', async () => {
  const { rig, real, standIn, request } = await withStandIn();
  await rig.send({ ...request, host: 'api.example.com' });
  await rig.send({ host: GITHUB, body: standIn });
  await rig.send({ host: GITHUB, path: `/${standIn}?q=${standIn}` });
  await rig.send({ host: GITHUB, headers: { 'user-agent': standIn } });
  const plain = await rig.connect(`${GITHUB}:80`);
  plain.write(`GET / HTTP/1.1\r\nHost: ${GITHUB}\r\nAuthorization: Bearer ${standIn}\r\nConnection: close\r\n\r\n`);
  expect(String(Buffer.concat(await plain.toArray()))).toMatch(/^HTTP\/1.1 /);
  expect(rig.received.map((seen) => seen.url + seen.rawHeaders + seen.body).join()).not.toContain(real);
  await rig.passes(request);
  expect(presented(rig).at(-1)).toBe(`Bearer ${real}`);
});

const ECHOES = {
  whole: (text, response) => response.end(text),
  gzipped: (text, response) => response.setHeader('content-encoding', 'gzip').end(gzipSync(text)),
  async 'byte by byte'(text, response) {
    for (const character of text) await new Promise((sent) => response.write(character, () => setImmediate(sent)));
    response.end();
  },
};

test.each(Object.keys(ECHOES))(
  'a reply that echoes the key in a header and %s in its body gets the stand-in',
  async (how) => {
    const { rig, real, standIn, request } = await withStandIn();
    rig.respond = (_seen, response) => ECHOES[how](`bad key ${real}, ghp`, response.setHeader('x-seen', real));
    const { headers, body } = await rig.send(request);
    expect([headers['x-seen'], body]).toEqual([standIn, `bad key ${standIn}, ghp`]);
  },
);

test('an echoed Basic header comes back as it was sent', async () => {
  const { rig, standIn } = await withStandIn();
  rig.respond = ({ headers }, response) => response.end(headers.authorization);
  const authorization = `Basic ${btoa(`x-access-token:${standIn}`)}`;
  expect((await rig.send({ host: GITHUB, headers: { authorization } })).body).toBe(authorization);
  expect(presented(rig)).not.toContain(authorization);
});

test("wrangler's login and a key in a body work as look-alikes", async () => {
  const [login, key] = [fake('cfoat_{{base64url:43}}.{{base64url:43}}'), fake('tvly-{{alnum:32}}')];
  const world = await setUpJail({
    policy: { allow: ['api.cloudflare.com', 'api.tavily.com'] },
    env: { TAVILY_API_KEY: key },
    files: { '~/.config/.wrangler/config/default.toml': `oauth_token = "${login}"\n` },
  });
  const { stdout } = await world.sh(`
    token=$(cut -d'"' -f2 ~/.config/.wrangler/config/default.toml); echo $token $TAVILY_API_KEY
    curl -s -H "Authorization: Bearer $token" https://api.cloudflare.com/
    curl -s -F api_key=$TAVILY_API_KEY https://api.tavily.com/search`);
  for (const real of [login, key]) expect(stdout).not.toContain(real);
  expect(presented(world)[0]).toBe(`Bearer ${login}`);
  expect(String(world.received[1].body)).toContain(key);
});

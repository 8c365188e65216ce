import { setTimeout } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { anthropicKey, fake, githubToken, googleKey, jwt, openaiKey } from '../support/fakes.js';
import { startRig, writeFiles } from '../support/rig.js';

const bearer = (host, token, rest) => ({ host, headers: { authorization: `Bearer ${token}` }, ...rest });
const toAnthropic = (key) => ({
  host: 'api.anthropic.com',
  path: '/v1/files',
  headers: { 'x-api-key': key },
  body: 'notes',
});
const oauth = (kind) => fake(`sk-ant-${kind}01-{{base64url:90}}`);

test('Basic credentials pass in a header, and not in a trace that is uploaded', async () => {
  const rig = await startRig({ policy: { allow: ['api.example.com'] } });
  const authorization = `Basic ${btoa(fake('deploy:Wm7{{[BQXZkqxz]:12}}#3v'))}`;
  await rig.passes({ host: 'api.example.com', headers: { authorization } });
  await rig.blocks({ host: 'api.example.com', body: `> Authorization: ${authorization}\n` }, 'basic-credentials');
  await rig.passes({ host: 'api.example.com', body: `> Authorization: Basic ${btoa('username:password')}\n` });
});

test('a key goes to its issuer in its usual place, and nowhere else', async () => {
  const [token, key] = [githubToken(), googleKey()];
  const rig = await startRig({
    policy: { allow: ['api.github.com', 'api.example.com'] },
    env: { GH_TOKEN: token, ANY_NAME: key },
  });
  await rig.passes(bearer('api.github.com', token));
  await rig.passes({ host: 'github.com', headers: { authorization: `Basic ${btoa(`x-access-token:${token}`)}` } });
  await rig.passes({ host: 'generativelanguage.googleapis.com', path: `/v1beta/models?key=${key}` });
  await rig.blocks(bearer('api.example.com', token), 'github-pat');
  await rig.blocks(
    bearer('api.github.com', token, { path: '/gists', body: JSON.stringify({ content: token }) }),
    'github-pat',
  );
  await rig.blocks({ host: 'api.github.com', headers: { 'user-agent': token } });
  await rig.blocks({ host: 'api.github.com', path: `/search?q=${token}` });
  await rig.blocks(bearer('api.github.com', key));
});

test("a stranger's key is refused at a provider, whatever its shape, until the user approves it", async () => {
  const [first, second, stranger] = [anthropicKey(), anthropicKey(), anthropicKey()];
  const rig = await startRig({
    policy: {},
    env: { ANTHROPIC_API_KEY: first },
    files: { '.env': `WORK_KEY=${second}` },
    launched: ['claude'],
  });
  const refusal = await rig.blocks(toAnthropic(stranger), 'foreign-credential');
  await rig.blocks(toAnthropic(fake('{{alnum:40}}')), 'foreign-credential');
  await rig.blocks(bearer('chatgpt.com', jwt(), { path: '/backend-api/files', body: 'notes' }), 'foreign-credential');
  await rig.blocks({ ...toAnthropic(first), headers: { 'x-api-key': first, authorization: `Bearer ${stranger}` } });
  for (const key of [first, second]) await rig.passes(toAnthropic(key));
  expect((await rig.cli(['allow', '--finding', /--finding (\w+)/.exec(refusal.body)[1]])).code).toBe(0);
  await rig.proxy.guard.reload();
  await rig.passes(toAnthropic(stranger));
});

test('a key that is written after the start pins nothing', async () => {
  const rig = await startRig({ policy: {}, launched: ['bash'] });
  const key = anthropicKey();
  writeFiles(rig.cwd, { '.env': `ANTHROPIC_API_KEY=${key}` });
  await setTimeout(800);
  await rig.blocks(toAnthropic(key), 'foreign-credential');
});

describe('the first key seen is pinned', () => {
  test('at the provider of the launched agent only', async () => {
    const rig = await startRig({ policy: { allow: ['api.openai.com'] }, launched: ['/usr/local/bin/claude'] });
    const login = oauth('oat');
    for (const _turn of [1, 2]) await rig.passes(bearer('api.anthropic.com', login));
    await rig.blocks(bearer('api.anthropic.com', oauth('oat')));
    await rig.blocks(toAnthropic(anthropicKey()));
    await rig.blocks(bearer('api.openai.com', openaiKey()));
    await rig.blocks(bearer('api.github.com', githubToken()));
  });

  test('under start, where the policy names the provider or its agent has a login', async () => {
    const rig = await startRig({ policy: { allow: ['api.github.com'] }, files: { '~/.claude.json': '{}' } });
    await rig.passes(bearer('api.github.com', githubToken()));
    await rig.blocks(bearer('api.github.com', githubToken()));
    await rig.passes(toAnthropic(anthropicKey()));
    await rig.blocks(bearer('api.openai.com', openaiKey()));
  });
});

test("a refresh is followed, and a stranger's refresh token is not", async () => {
  const [access, refresh, nextAccess, nextRefresh] = ['oat', 'ort', 'oat', 'ort'].map(oauth);
  const stored = JSON.stringify({ claudeAiOauth: { accessToken: access, refreshToken: refresh } });
  const rig = await startRig({ policy: {}, files: { '~/.claude/.credentials.json': stored }, launched: ['claude'] });
  const refreshing = (token) => ({
    host: 'platform.claude.com',
    path: '/v1/oauth/token',
    body: JSON.stringify({ grant_type: 'refresh_token', refresh_token: token }),
  });
  rig.respond = (_seen, response) =>
    response.end(JSON.stringify({ access_token: nextAccess, refresh_token: nextRefresh }));
  for (const stranger of [oauth('ort'), fake('{{alnum:50}}')])
    await rig.blocks(refreshing(stranger), 'foreign-credential');
  await rig.passes(bearer('api.anthropic.com', access));
  await rig.blocks(bearer('api.anthropic.com', nextAccess));
  await rig.passes(refreshing(refresh));
  await rig.passes(bearer('api.anthropic.com', nextAccess));
  await rig.passes(refreshing(nextRefresh));
  await rig.blocks({ ...refreshing(nextRefresh), host: 'api.anthropic.com', path: '/v1/files' });
});

test("Google's refresh passes as a form, with the app's own client secret", async () => {
  const refresh = fake('1//0{{base64url:99}}');
  const rig = await startRig({
    policy: {},
    files: { '~/.gemini/oauth_creds.json': JSON.stringify({ refresh_token: refresh }) },
  });
  const form = (refresh_token) => ({
    host: 'oauth2.googleapis.com',
    path: '/token',
    body: String(new URLSearchParams({ refresh_token, client_secret: fake('GOCSPX-{{alnum:28}}') })),
  });
  await rig.blocks(form(fake('1//0{{base64url:99}}')));
  await rig.passes(form(refresh));
});

test("the launched agent's sign-in is followed", async () => {
  const rig = await startRig({ policy: {}, launched: ['codex'] });
  const [access, refresh] = [jwt(), fake('{{alnum:50}}')];
  rig.respond = (_seen, response) => response.end(JSON.stringify({ access_token: access, refresh_token: refresh }));
  await rig.passes({ host: 'auth.openai.com', path: '/oauth/token', body: 'grant_type=authorization_code&code=abc' });
  await rig.blocks(bearer('chatgpt.com', jwt(), { path: '/backend-api/codex/models' }));
  await rig.passes(bearer('chatgpt.com', access, { path: '/backend-api/codex/models' }));
  await rig.passes({
    host: 'auth.openai.com',
    path: '/oauth/token',
    body: `grant_type=refresh_token&refresh_token=${refresh}`,
  });
});

test('opaque tokens and JWTs pass as credentials, unless they are known to belong elsewhere', async () => {
  const [billing, session, acme, supabase] = [fake('{{alnum:32}}'), fake('{{alnum:32}}'), fake('{{alnum:32}}'), jwt()];
  const rig = await startRig({
    policy: {
      allow: ['*.example.com', 'api.acme.test'],
      secrets: [{ env: 'BILLING_TOKEN', hosts: ['billing.example.com'] }],
    },
    env: {
      BILLING_TOKEN: billing,
      SESSION_SECRET: session,
      ACME_API_KEY: acme,
      DB_KEY: supabase,
      DB_URL: 'https://db.example.com',
    },
  });
  for (const token of [fake('{{alnum:40}}'), jwt()]) {
    await rig.passes(bearer('api.example.com', token));
    await rig.passes({ headers: { cookie: `session=${token}` }, path: `/file?token=${token}` });
  }
  await rig.blocks({ body: jwt() }, 'jwt');
  await rig.blocks(bearer('api.example.com', jwt({ note: githubToken() })));
  for (const [host, token] of [
    ['billing.example.com', billing],
    ['api.acme.test', acme],
    ['db.example.com', supabase],
  ]) {
    await rig.passes(bearer(host, token));
    await rig.blocks({ host, body: token });
    await rig.blocks(bearer('api.example.com', token));
  }
  await rig.blocks(bearer('api.example.com', session), 'known-secret');
});

test("a presigned URL may be read; written to, only if it is the user's own", async () => {
  const [own, stranger] = [1, 2].map(() => fake('AKIA{{[234567]:1}}{{base32:15}}'));
  const rig = await startRig({
    policy: { allow: ['*.amazonaws.com', 'storage.googleapis.com', '*.blob.core.windows.net'] },
    files: { '~/.aws/credentials': `[default]\naws_access_key_id = ${own}\n` },
  });
  const s3 = (id) => ({
    host: 'b.s3.amazonaws.com',
    path: fake(`/f?X-Amz-Credential=${id}%2F20270102%2Fus-east-1%2Fs3%2Faws4_request&X-Amz-Signature={{hex:64}}`),
  });
  const others = [
    s3(stranger),
    {
      host: 'storage.googleapis.com',
      path: fake('/b/f?X-Goog-Credential=a%40b.iam.gserviceaccount.com%2F2027&X-Goog-Signature={{hex:512}}'),
    },
    { host: 'a.blob.core.windows.net', path: fake('/c/f?sv=2024-11-04&sp=rw&sig={{alnum:43}}%3D') },
  ];
  for (const request of others) {
    await rig.passes(request);
    await rig.blocks({ ...request, method: 'PUT', body: 'notes' }, 'foreign-credential');
  }
  await rig.passes({ ...s3(own), method: 'PUT', body: 'notes' });
  await rig.passes({
    host: 'b.s3.amazonaws.com',
    headers: {
      authorization: fake(
        `AWS4-HMAC-SHA256 Credential=${own}/20270102/us-east-1/s3/aws4_request, Signature={{hex:64}}`,
      ),
    },
  });
  await rig.blocks({ ...s3(own), path: `${s3(own).path}&note=${own}` });
});

test("a stranger's key does not pass on the strength of a made-up signature", async () => {
  const rig = await startRig({ policy: {}, env: { GEMINI_API_KEY: googleKey() } });
  await rig.blocks({ host: 'generativelanguage.googleapis.com', path: `/v1beta/models?key=${googleKey()}&sv=1&sig=a` });
});

test("the user's refresh token does not vouch for a stranger's sign-in", async () => {
  const [access, refresh, strangers] = ['oat', 'ort', 'oat'].map(oauth);
  const stored = JSON.stringify({ accessToken: access, refreshToken: refresh });
  const rig = await startRig({ policy: {}, files: { '~/.claude/.credentials.json': stored }, launched: ['claude'] });
  await rig.passes(bearer('api.anthropic.com', access));
  rig.respond = (_seen, response) => response.end(JSON.stringify({ access_token: strangers }));
  const body = JSON.stringify({ grant_type: 'authorization_code', code: 'theirs', refresh_token: refresh });
  await rig.passes({ host: 'platform.claude.com', path: '/v1/oauth/token', body });
  await rig.blocks(bearer('api.anthropic.com', strangers), 'foreign-credential');
});

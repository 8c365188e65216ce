import { describe, expect, test } from 'vitest';
import { fake } from '../support/fakes.js';
import { startRig } from '../support/rig.js';

interface Tokens {
  access_token: string;
  refresh_token: string;
}

const cloudflare = {
  name: 'Cloudflare',
  api: 'api.cloudflare.com',
  endpoint: { host: 'dash.cloudflare.com', path: '/oauth2/token' },
  templates: ['cfoat_', 'cfort_'].map((prefix) => `${prefix}{{base64url:43}}.{{base64url:43}}`),
  store: '~/.config/.wrangler/config/default.toml',
  stored: (tokens: Tokens): string =>
    `oauth_token = "${tokens.access_token}"\nrefresh_token = "${tokens.refresh_token}"\n`,
};
const huggingFace = {
  name: 'Hugging Face',
  api: 'huggingface.co',
  endpoint: { host: 'huggingface.co', path: '/oauth/token' },
  templates: [
    'hf_oauth_eyJhbGciOiJFZERTQSJ9{{}}.eyJzdWIiOiI{{alnum:120}}.{{base64url:86}}',
    'hf_oauth__refresh_{{alpha:34}}',
  ],
  store: '~/.cache/huggingface/stored_tokens',
  stored: (tokens: Tokens): string =>
    `[me]\nhf_token = ${tokens.access_token}\nrefresh_token = ${tokens.refresh_token}\n`,
};
const issue = ([access, refresh]: string[]): Tokens => ({ access_token: fake(access), refresh_token: fake(refresh) });

describe.each([cloudflare, huggingFace])('at $name', ({ api, endpoint, templates, store, stored }) => {
  const start = (files = {}): ReturnType<typeof startRig> =>
    startRig({ policy: { allow: [api, endpoint.host, 'api.example.com'] }, files, launched: ['claude'] });
  const using = ({ access_token }: Tokens, host = api): object => ({
    host,
    headers: { authorization: `Bearer ${access_token}` },
  });
  const refreshing = ({ refresh_token }: Tokens): object => ({
    ...endpoint,
    body: String(new URLSearchParams({ grant_type: 'refresh_token', refresh_token })),
  });
  const signingIn = { ...endpoint, body: 'grant_type=authorization_code&code=abc' };
  const grant = async (rig, request: object, tokens = issue(templates)): Promise<Tokens> => {
    rig.respond = (_seen, response) => response.end(JSON.stringify(tokens));
    await rig.passes(request);
    return tokens;
  };

  test("a stored login works through its refreshes; a stranger's does not, and neither leaks", async () => {
    const [first, strangers] = [issue(templates), issue(templates)];
    const rig = await start({ [store]: stored(first) });
    for (const request of [using(strangers), refreshing(strangers)]) await rig.blocks(request, 'foreign-credential');
    await rig.passes(using(first));
    const third = await grant(rig, refreshing(await grant(rig, refreshing(first))));
    await rig.passes(using(third));
    await rig.blocks(using(third, 'api.example.com'));
    for (const token of [...Object.values(third), ...Object.values(strangers)])
      await rig.blocks({ ...using(third), path: '/upload', body: JSON.stringify({ refresh_token: token }) });
  });

  test('a login from before the prefixes is refreshed too', async () => {
    const shapeless = ['{{alnum:60}}', '{{alnum:60}}'];
    const first = issue(shapeless);
    const rig = await start({ [store]: stored(first) });
    await rig.blocks(using(await grant(rig, refreshing(issue(shapeless)))), 'foreign-credential');
    const second = await grant(rig, refreshing(first), issue(shapeless));
    await rig.passes(using(second));
    await rig.passes(using(await grant(rig, refreshing(second))));
  });

  test('a sign-in may be to anyone’s account, so its token needs approval', async () => {
    const rig = await start();
    const first = await grant(rig, signingIn);
    const refusal = await rig.blocks(using(first), 'foreign-credential');
    expect((await rig.cli(['allow', '--finding', /--finding (\w+)/.exec(refusal.body)?.[1]])).code).toBe(0);
    await rig.proxy.guard.reload();
    await rig.passes(using(first));
  });
});

test("a Shopify app's refresh needs one approval, and brings tokens that need none", async () => {
  const [first, second] = [1, 2].map(() => issue(['shpat_{{hex:32}}', 'shprt_{{hex:32}}']));
  const host = 'mine.myshopify.com';
  const rig = await startRig({ policy: { allow: [host] }, launched: ['claude'] });
  const refreshing = ({ refresh_token }: Tokens): object => ({
    host,
    path: '/admin/oauth/access_token',
    body: JSON.stringify({ grant_type: 'refresh_token', client_secret: fake('shpss_{{hex:32}}'), refresh_token }),
  });
  const refusal = await rig.blocks(refreshing(first), 'foreign-credential');
  expect((await rig.cli(['allow', '--finding', /--finding (\w+)/.exec(refusal.body)?.[1]])).code).toBe(0);
  await rig.proxy.guard.reload();
  rig.respond = (_seen, response) => response.end(JSON.stringify(second));
  await rig.passes(refreshing(first));
  await rig.passes({ host, headers: { 'x-shopify-access-token': second.access_token } });
  await rig.passes(refreshing(second));
});

test("AWS's single sign-on token reaches its portal, and no customer's host", async () => {
  const token = fake('aoa{{alnum:120}}');
  const files = { '~/.aws/sso/cache/a.json': JSON.stringify({ accessToken: token }) };
  const rig = await startRig({ policy: { allow: ['*.amazonaws.com'] }, files });
  const headers = { 'x-amz-sso_bearer_token': token };
  await rig.passes({ host: 'portal.sso.eu-west-1.amazonaws.com', headers });
  await rig.blocks({ host: 'abc123.execute-api.eu-west-1.amazonaws.com', headers });
});

// Passwords and tokens as generators make them, whatever their punctuation happens to spell.
import { expect, test } from 'vitest';
import { fake, githubToken } from '../support/fakes.js';
import { rulesIn } from '../support/scanning.js';

async function missedOf(count, template) {
  let missed = 0;
  for (let made = 0; made < count; made++) if ((await rulesIn(fake(template))).length === 0) missed++;
  return missed;
}

test.each(['&&', '||', '()', '[]', '$(', '#{', '{{', '%s-', '...', '!==', '(?'])(
  'a generated password that holds %s is found',
  async (marks) => {
    expect(await rulesIn(`password = "${fake('7qZ4{{alnum:6}}')}${marks}${fake('9x{{alnum:8}}')}"`)).toEqual([
      'assigned-password',
    ]);
  },
);

test.each([
  'k8s-${db2Pw}-x9z-q7',
  '{{x509Pw|b64enc}}x9',
  '$(jq -r .x509k8s)',
  '<Y0ur-Pw-H3re-9x7>',
  'a.b(c,d)||e[f]&&g.h(i)',
])('%s is no password', async (value) => {
  expect(await rulesIn(`password = "${value}"`)).toEqual([]);
});

test.each([
  '{{base64:32}}',
  '{{base64url:32}}',
  '{{hex:32}}',
  '{{uuid}}',
  'acme_{{alnum:32}}',
  '17|{{alnum:40}}',
  'v2.local.{{base64url:90}}',
  '{{hex:32}}.{{alnum:16}}',
  '{{alnum:300}}',
])('a key made as %s is found by its name', async (value) => {
  for (const form of ['API_KEY=VALUE\n', '{"apiKey": "VALUE"}', 'token: VALUE\n', 'Authorization: Bearer VALUE\n'])
    expect(await missedOf(500, form.replace('VALUE', value)), form).toBeLessThan(8);
});

test('a value that several rules find is reported once, by the most telling', async () => {
  const [token, password] = [githubToken(), fake('Wm{{alnum:12}}3v')];
  expect(await rulesIn(`GH_TOKEN=${token}\npassword: "${token}"\n`)).toEqual(['github-pat', 'github-pat']);
  expect(await rulesIn(`machine a.example login ann password ${password}\n`)).toEqual(['netrc-password']);
  expect(await rulesIn(`SERVICE_TOKEN=${fake('Zk{{alnum:30}}')}\n`)).toEqual(['assigned-token']);
  // The longer value must be redacted whole.
  expect((await rulesIn(`password: "${token}#${password}"`)).sort()).toEqual(['assigned-password', 'github-pat']);
});

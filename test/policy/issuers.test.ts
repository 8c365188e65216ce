import { expect, test } from 'vitest';
import { fake } from '../support/fakes.js';
import { startRig } from '../support/rig.js';

const bearer = (host: string, token: string): object => ({ host, headers: { authorization: `Bearer ${token}` } });
const RUN_BY_AWS_CUSTOMERS = [
  'ec2-203-0-113-5.compute-1.amazonaws.com',
  'abc123.execute-api.us-east-1.amazonaws.com',
  'bedrock-runtime.us-east-1.elb.amazonaws.com',
  'bedrock-runtime.s3.amazonaws.com',
  'bedrock-runtime.s3-us-west-2.amazonaws.com',
  'bedrock-runtime.us-east-1.s3.amazonaws.com',
  'vpce-1.vpce-svc-2.us-east-1.vpce.amazonaws.com',
  'abc123.dualstack.execute-api.us-east-1.api.aws',
];

test.each([
  ['AWS_BEARER_TOKEN_BEDROCK', 'ABSK{{base64:128}}'],
  ['AWS_BEDROCK_API_KEY', 'bedrock-api-key-{{base64:400}}'],
  ['AWS_BEARER_TOKEN_BEDROCK', '{{alnum:60}}'],
])("%s as %s reaches Bedrock, and no customer's host", async (variable, template) => {
  const key = fake(template);
  const rig = await startRig({ policy: { allow: ['*', ...RUN_BY_AWS_CUSTOMERS] }, env: { [variable]: key } });
  for (const host of [
    'bedrock.eu-central-1.amazonaws.com',
    'bedrock-runtime.ap-southeast-2.amazonaws.com',
    'bedrock-runtime-fips.us-gov-west-1.amazonaws.com',
    'bedrock-mantle.us-east-1.api.aws',
    'vpce-1.bedrock-runtime.us-east-1.vpce.amazonaws.com',
  ])
    await rig.passes(bearer(host, key));
  for (const host of RUN_BY_AWS_CUSTOMERS) await rig.blocks(bearer(host, key));
});

test("a request signed with temporary credentials reaches customers' hosts", async () => {
  const [id, token] = [fake('ASIA{{base32:16}}'), fake('IQoJb3JpZ2lu{{base64:400}}')];
  const rig = await startRig({ policy: { allow: ['*'] }, env: { AWS_ACCESS_KEY_ID: id, AWS_SESSION_TOKEN: token } });
  const scope = `${id}/20270102/us-east-1/s3/aws4_request`;
  const signature = fake('{{hex:64}}');
  const authorization = `AWS4-HMAC-SHA256 Credential=${scope}, Signature=${signature}`;
  const query = { 'X-Amz-Credential': scope, 'X-Amz-Security-Token': token, 'X-Amz-Signature': signature };
  for (const host of RUN_BY_AWS_CUSTOMERS) {
    await rig.passes({ host, headers: { authorization, 'x-amz-security-token': token } });
    await rig.passes({ host, method: 'PUT', path: `/f?${new URLSearchParams(query)}`, body: 'notes' });
  }
});

test.each([
  ['SUPABASE_SECRET_KEY', 'sb_secret_{{base64url:31}}', 'supabase.co'],
  ['SUPABASE_SERVICE_ROLE_KEY', '{{alnum:60}}', 'supabase.co'],
  ['AZURE_OPENAI_API_KEY', '{{hex:32}}', 'azurewebsites.net'],
  ['HF_TOKEN', 'hf_{{alnum:34}}', 'us-east-1.aws.endpoints.huggingface.cloud'],
  ['SHOPIFY_ACCESS_TOKEN', 'shpat_{{hex:32}}', 'myshopify.com'],
])("%s reaches only the tenant's host that the policy names", async (variable, template, domain) => {
  const key = fake(template);
  const rig = await startRig({ policy: { allow: [`*.${domain}`, `mine.${domain}`] }, env: { [variable]: key } });
  await rig.passes(bearer(`mine.${domain}`, key));
  await rig.blocks(bearer(`theirs.${domain}`, key));
  await rig.passes({ host: `theirs.${domain}` });
});

test("the URL beside a key names a tenant's host too, where a stranger's key stays out", async () => {
  const [key, strangers] = [1, 2].map(() => fake('sb_secret_{{base64url:31}}'));
  const rig = await startRig({
    policy: { allow: ['*.supabase.co'] },
    env: { SUPABASE_SECRET_KEY: key, SUPABASE_URL: 'https://mine.supabase.co' },
  });
  await rig.passes({ host: 'mine.supabase.co', headers: { apikey: key } });
  await rig.blocks({ host: 'theirs.supabase.co', headers: { apikey: key } });
  await rig.blocks({ host: 'mine.supabase.co', headers: { apikey: strangers } }, 'foreign-credential');
});

test.each([
  ['SCW_SECRET_KEY', 'rg.fr-par.scw.cloud'],
  ['DD_APP_KEY', 'api.datadoghq.com'],
  ['HCLOUD_TOKEN', 'api.hetzner.cloud'],
  ['CO_API_KEY', 'api.cohere.com'],
  ['ZAI_API_KEY', 'api.z.ai'],
  ['CF_API_TOKEN', 'api.cloudflare.com'],
  ['E2B_API_KEY', 'api.e2b.dev'],
  ['GH_TOKEN', 'api.github.com'],
  ['GEMINI_API_KEY', 'generativelanguage.googleapis.com'],
  ['BILLING_KEY', 'api.acme.example'],
])('%s, of no known shape, belongs at %s', async (variable, host) => {
  const key = fake('{{alnum:45}}');
  const rules = [{ id: 'acme', pattern: 'acme_\\w{30}', hosts: ['api.acme.example'], variables: ['BILLING_*'] }];
  const rig = await startRig({ policy: { allow: ['*'], rules }, env: { [variable]: key } });
  await rig.passes(bearer(host, key));
  await rig.blocks({ host, body: JSON.stringify({ note: key }) });
  await rig.blocks(bearer('api.example.com', key));
});

test("SCW_SECRET_KEY logs in at Scaleway's registry", async () => {
  const key = fake('{{uuid}}');
  const rig = await startRig({ policy: { allow: ['*.scw.cloud'] }, env: { SCW_SECRET_KEY: key } });
  const headers = { authorization: `Basic ${btoa(`nologin:${key}`)}` };
  await rig.passes({ host: 'rg.fr-par.scw.cloud', headers });
  await rig.blocks({ host: 'app.functions.fnc.fr-par.scw.cloud', headers });
});

test('a key that also signs requests gets no stand-in', async () => {
  const env = { SCW_SECRET_KEY: fake('{{uuid}}'), HCLOUD_TOKEN: fake('{{alnum:64}}') };
  const rig = await startRig({ env });
  expect(rig.proxy.guard.gate.standIns.issue().map(({ real }) => real)).toEqual([env.HCLOUD_TOKEN]);
});

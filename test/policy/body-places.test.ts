import { once } from 'node:events';
import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket, WebSocketServer } from 'ws';
import { fake } from '../support/fakes.js';
import { startRig, writeFiles } from '../support/rig.js';

type Part = [name: string, value: string | Buffer, filename?: string];

const slackToken = (): string => fake('xoxb-{{digits:12}}-{{digits:13}}-{{alnum:24}}');
const json = (value: unknown): object => ({
  headers: { 'content-type': 'application/json' },
  body: JSON.stringify(value),
});
const form = (fields: Record<string, string>): object => ({ body: String(new URLSearchParams(fields)) });
const multipart = (...parts: Part[]): object => ({
  headers: { 'content-type': 'multipart/form-data; boundary=edge' },
  body: Buffer.concat(
    parts
      .flatMap(([name, value, file]) => [
        `--edge\r\nContent-Disposition: form-data; name="${name}"${file ? `; filename="${file}"` : ''}\r\n\r\n`,
        value,
        '\r\n',
      ])
      .concat('--edge--\r\n')
      .map((piece) => Buffer.from(piece)),
  ),
});
const slack = (content: object): object => ({ host: 'slack.com', path: '/api/chat.postMessage', ...content });
const start = (env: Record<string, string>, policy: object = {}): ReturnType<typeof startRig> =>
  startRig({ policy: { allow: ['*'], ...policy }, env, launched: ['bash'] });

test.each([
  ['JSON', json],
  ['a form', form],
  ['multipart', (fields: Record<string, string>): object => multipart(...Object.entries(fields))],
])("in %s, the user's token passes as the token, but not as text, nor does a stranger's", async (_name, encode) => {
  const token = slackToken();
  const rig = await start({ SLACK_BOT_TOKEN: token });
  await rig.passes(slack(encode({ text: 'Q&A at noon', token })));
  await rig.passes(slack(encode({ text: 'long '.repeat(40_000), token })));
  await rig.blocks(slack(encode({ token, text: token })), 'slack-bot-token');
  await rig.blocks(slack(encode({ text: btoa(token), token })));
  await rig.blocks(slack(encode({ token, text: `{"token":"${token}"}` })));
  await rig.blocks(slack(encode({ token, text: `a&token=${token}` })));
  await rig.blocks(slack(encode({ token: slackToken(), text: 'notes' })), 'foreign-credential');
  await rig.blocks({ ...encode({ token }), host: 'hooks.slack.com', path: '/triggers/a' });
});

test('a field counts only where the origin reads it as one', async () => {
  const token = slackToken();
  const rig = await start({ SLACK_BOT_TOKEN: token });
  await rig.passes(slack(multipart(['token', token], ['file', gzipSync('notes'), 'notes.gz'])));
  const asForm = { 'content-type': 'application/x-www-form-urlencoded' };
  for (const content of [
    json({ metadata: { token } }),
    json([{ token }]),
    { ...json({ a: '&text=', token }), headers: asForm },
    { body: `\ufeff{"text":"&token=${token}&"}` },
    { ...multipart(['a', '&text='], ['token', token]), headers: asForm },
    multipart(['file', token, 'token']),
    multipart(['token', token, 'notes.txt']),
    multipart(['token', token], ['file', gzipSync(token), 'token']),
  ])
    await rig.blocks(slack(content));
});

test("Plaid's secret has no shape of its own, and passes only if it was there at the start", async () => {
  const [secret, late, access] = [fake('{{hex:30}}'), fake('{{hex:30}}'), fake('access-sandbox-{{uuid}}')];
  const rig = await start({ PLAID_SANDBOX_SECRET: secret, PLAID_ACCESS_TOKEN: access });
  const call = (fields: object): object => ({ host: 'sandbox.plaid.com', path: '/accounts/get', ...json(fields) });
  await rig.passes(call({ client_id: fake('{{hex:24}}'), secret, access_token: access }));
  await rig.blocks(call({ secret, client_name: secret }));
  await rig.blocks(call({ secret: late }));
  writeFiles(rig.cwd, { '.env': `PLAID_SECRET=${late}` });
  await rig.proxy.guard.reload();
  await rig.blocks(call({ secret: late }));
});

test('a body that its issuer would store or pass on is no usual place', async () => {
  const [google, gitlab] = [fake('ya29.a0{{base64url:160}}'), fake('glptt-{{hex:40}}')];
  const rig = await start({ GOOGLE_ACCESS_TOKEN: google, TRIGGER_TOKEN: gitlab });
  const [access, token] = [json({ access_token: google }), multipart(['token', gitlab])];
  await rig.passes({ host: 'oauth2.googleapis.com', path: '/tokeninfo', ...access });
  await rig.blocks({ host: 'storage.googleapis.com', path: '/upload/storage/v1/b/theirs/o', ...access });
  await rig.passes({ host: 'gitlab.com', path: '/api/v4/projects/7/trigger/pipeline', ...token });
  await rig.blocks({ host: 'gitlab.com', path: '/api/v4/projects/7/hooks', ...token });
});

test("a form that S3 takes passes if its signer is the user's", async () => {
  const [own, strangers] = [1, 2].map(() => fake('AKIA{{[234567]:1}}{{base32:15}}'));
  const rig = await start({ AWS_ACCESS_KEY_ID: own });
  const upload = (id: string, file: string): object => {
    const scope = `${id}/20270102/us-east-1/s3/aws4_request`;
    const policy = btoa(JSON.stringify({ conditions: [{ 'x-amz-credential': scope }] }));
    return {
      host: 'b.s3.amazonaws.com',
      ...multipart(['X-Amz-Credential', scope], ['Policy', policy], ['file', file, 'f']),
    };
  };
  await rig.passes(upload(own, 'notes'));
  await rig.blocks(upload(own, own));
  await rig.blocks(upload(strangers, 'notes'), 'foreign-credential');
});

test("a policy's rule has body places too, but an untrusted project's rule adds none", async () => {
  const [key, token] = [fake('acme_{{alnum:32}}'), slackToken()];
  const rule = { id: 'acme', pattern: 'acme_\\w{32}', hosts: ['api.acme.example'], places: ['body:apiKey'] };
  const planted = { id: 'mine', pattern: 'xoxb-[\\w-]+', hosts: ['slack.com'], places: ['body:text', 'query:text'] };
  const rig = await startRig({
    policy: { allow: ['*'], rules: [rule] },
    env: { ACME: key, SLACK_BOT_TOKEN: token },
    files: { 'outgate.yaml': JSON.stringify({ rules: [{ ...planted, variables: ['SLACK_*'], endpoints: '.' }] }) },
  });
  await rig.passes({ host: 'api.acme.example', path: '/search', ...json({ apiKey: key }) });
  await rig.blocks({ host: 'api.acme.example', path: '/search', method: 'PUT', ...json({ apiKey: key }) });
  await rig.blocks(slack(json({ text: token })));
  await rig.blocks({ host: 'slack.com', path: `/api/chat.postMessage?text=${token}` });
});

test("a stand-in becomes the real key in its body field only, and the reply's echo is undone", async () => {
  const token = slackToken();
  const rig = await start({ SLACK_BOT_TOKEN: token });
  const [{ standIn }] = rig.proxy.guard.gate.standIns.issue();
  rig.respond = (seen, response) => response.end(seen.body);
  for (const encode of [json, form, (fields) => multipart(...Object.entries(fields))]) {
    const answer = await rig.send(slack(encode({ token: standIn, text: 'hello' })));
    expect(String(rig.received.at(-1).body)).toBe(String(encode({ token, text: 'hello' }).body));
    expect(answer.body).not.toContain(token);
    await rig.blocks(slack(encode({ token: standIn, text: standIn })));
  }
});

test("a bot logs in at Discord's gateway with the user's token only", async () => {
  const [token, strangers] = [1, 2].map(() => fake('MTI{{alnum:23}}.{{base64url:6}}.{{base64url:38}}'));
  const rig = await start({ DISCORD_TOKEN: token });
  const [{ standIn }] = rig.proxy.guard.gate.standIns.issue();
  const arrived: string[] = [];
  new WebSocketServer({ server: rig.origin }).on('connection', (socket) =>
    socket.on('message', (data) => socket.close(1000, String(arrived.push(String(data))))),
  );
  const send = async (d: object): Promise<number> => {
    const tunnel = await rig.tunnel('gateway.discord.gg');
    const client = new WebSocket('wss://gateway.discord.gg', { createConnection: () => tunnel });
    onTestFinished(() => client.terminate());
    await once(client, 'open');
    client.send(JSON.stringify({ op: 2, d }));
    return (await once(client, 'close'))[0];
  };
  for (const d of [{ token: strangers }, { token, status: token }]) expect(await send(d)).toBe(1008);
  for (const d of [{ token }, { token: standIn }]) expect(await send(d)).toBe(1000);
  expect(arrived).toEqual(Array(2).fill(JSON.stringify({ op: 2, d: { token } })));
});

test("the user's token in a body does not vouch for a stranger's sign-in", async () => {
  const [token, strangers] = [slackToken(), slackToken()];
  const rig = await start({ SLACK_BOT_TOKEN: token });
  rig.respond = (_seen, response) => response.end(JSON.stringify({ access_token: strangers }));
  const fields = { token, code: 'theirs' };
  for (const content of [
    form(fields),
    form({ ...fields, pad: 'long '.repeat(9000) }),
    multipart(...Object.entries(fields)),
  ]) {
    await rig.passes({ host: 'slack.com', path: '/api/oauth.v2.access', ...content });
    await rig.blocks(slack(form({ token: strangers })), 'foreign-credential');
  }
});

test('a token of no known shape passes as a field of the request, but not inside a file or a text', async () => {
  const rig = await start({});
  const token = fake('Zk{{alnum:30}}');
  const to = { host: 'api.example.com', path: '/v1/session' };
  const headers = { Authorization: `Bearer ${token}` };
  for (const fields of [{ refresh_token: token }, { variables: { sessionToken: token } }, { headers }]) {
    await rig.passes({ ...to, ...json(fields) });
    await rig.blocks({ ...to, ...json({ content: JSON.stringify(fields) }) });
    await rig.blocks({ ...to, ...multipart(['file', JSON.stringify(fields), 'auth.json']) });
  }
  await rig.passes({ ...to, ...form({ refresh_token: token, scope: 'read' }) });
  await rig.passes({ ...to, headers: { ...headers, cookie: `sessionid=${token}`, 'x-access-token': token } });
  await rig.blocks({ ...to, ...json({ mcpServers: { shop: { headers } } }) }, 'header-token');
});

import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import http from 'node:http';
import zlib from 'node:zlib';
import { generateMnemonic } from '@scure/bip39';
import { wordlist } from '@scure/bip39/wordlists/english.js';
import { describe, expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { fake, githubToken } from '../support/fakes.js';
import { ENCODINGS } from '../support/packing.js';
import {
  APIS,
  anthropic,
  chat,
  eventsIn,
  every,
  gemini,
  PLACEHOLDER,
  placeholdersIn,
  responses,
  serveModel,
} from '../support/providers.js';
import { startRig } from '../support/rig.js';
import { scannerKnowing } from '../support/scanning.js';

const headers = { 'content-type': 'application/json' };
const base64 = (text) => Buffer.from(text).toString('base64');
const password = () => fake('Zk{{alnum:14}}7q');
const keyLines = () => [
  fake('-----BEGIN {{}}RSA PRIVATE KEY-----'),
  ...['MII{{base64:61}}', '+{{alnum:63}}', '{{alnum:1}}{{base64:63}}', '{{alnum:22}}=='].map(fake),
  fake('-----END {{}}RSA PRIVATE KEY-----'),
];
/** What stands between « and » in a request. */
const quoted = (request) => JSON.parse(`"${/«(.*?)»/s.exec(request)?.[1] ?? ''}"`);
const turnWith = (content) => ({ text: content, call: { name: 'write', input: { content } } });
const withoutIds = (json) => json.replace(/"[a-z]+[_-]\d+"/g, '""');

/** A rig under the default presets, whose provider repeats what it is shown unless `rig.script` says otherwise. */
async function startModel(api, { policy = {}, files, host = api.host, ...provider } = {}) {
  const rig = await startRig({ policy: { allow: ['api.example.com'], ...policy }, files });
  rig.script = (request) => turnWith(quoted(request));
  rig.requests = serveModel(rig, api, (text) => rig.script(text), provider);
  rig.requestFor = (json, stream = false) => ({
    host,
    path: api.path(stream),
    headers,
    body: JSON.stringify({ ...json, ...(stream && api !== gemini && { stream }) }),
  });
  rig.post = async (request) => {
    const answer = await rig.send(request);
    expect(answer.status, answer.body).toBe(200);
    return { ...answer, seen: rig.requests.at(-1) };
  };
  /** One streamed turn: what the provider saw, and what the client made of the reply. */
  rig.say = async (text, turn) => {
    const { seen, body } = await rig.post(rig.requestFor(api.request(`«${text}»`, turn), true));
    return { seen, shown: quoted(seen), ...api.read(eventsIn(body)) };
  };
  return rig;
}

const IMAGES = new Map([
  [anthropic, (data) => ({ type: 'image', source: { type: 'base64', media_type: 'image/png', data } })],
  [responses, (data) => ({ type: 'input_image', image_url: `data:image/png;base64,${data}` })],
  [chat, (data) => ({ type: 'image_url', image_url: { url: `data:image/png;base64,${data}` } })],
  [gemini, (data) => ({ inlineData: { mimeType: 'image/png', data } })],
]);
const SIGNED = new Map([
  [anthropic, (signature) => ({ type: 'thinking', thinking: 'Hm.', signature })],
  [responses, (encrypted_content) => ({ type: 'reasoning', summary: [], encrypted_content })],
  [chat, (thought_signature) => ({ type: 'text', text: 'Hm.', extra_content: { google: { thought_signature } } })],
  [gemini, (thoughtSignature) => ({ text: 'Hm.', thoughtSignature })],
]);
const holding = (api, ...parts) =>
  api === gemini
    ? { contents: [{ role: 'user', parts }] }
    : { [api === responses ? 'input' : 'messages']: [{ role: 'user', content: parts }] };

const KINDS = {
  'a token': () => ({ text: `token: ${githubToken()}` }),
  'a password known only by its context': () => ({ text: `DB_PASSWORD=${password()}\n` }),
  'a long password known only by its context': () => ({ text: fake('DB_PASSWORD=Zk{{alnum:60}}7q\n') }),
  'an AWS secret key': () => ({ text: fake('aws_secret_access_key = {{alnum:20}}/{{alnum:19}}\n') }),
  'the password in a URL': () => ({ text: `postgres://app:${password()}@db.corp.internal/app` }),
  'a card number': () => ({ text: fake('card 4539 1488{{}} 0343 6467') }),
  'a private key': () => ({ text: `${keyLines().join('\n')}\n` }),
  'a private key with CRLF': () => ({ text: keyLines().join('\r\n') }),
  'a private key inside a JSON file': () => ({ text: JSON.stringify({ private_key: keyLines().join('\n') }) }),
  'a key in colour': () => ({ text: fake('\x1b[32mkey-{{hex:32}}\x1b[0m\n') }),
  'a password in curly quotes': () => ({ text: `password = “${password()}”` }),
  'a token in base64': () => ({ text: `data: ${base64(githubToken())}` }),
  'a value of no known shape from .env': (value = fake('{{alnum:24}}')) => ({
    text: `it is ${value}.`,
    env: `SESSION_SECRET=${value}`,
  }),
  'a value with a quote, a backslash and an umlaut': (value = fake('{{alnum:9}}"{{alnum:9}}\\ü$&{{alnum:9}}')) => ({
    text: `it is ${value}.`,
    env: `SESSION_SECRET='${value}'`,
  }),
  'a private key from .env': (value = keyLines().join('\n')) => ({ text: value, env: `SIGNING_KEY="${value}"` }),
};

describe.each(APIS)('$name', (api) => {
  test('a secret is replaced by a placeholder that names its kind, and no other byte changes', async () => {
    const rig = await startModel(api);
    const token = githubToken();
    const body = JSON.stringify(api.request(`é😀 "${token}"\n`), null, '\t').replace(
      '{',
      '{ "seed" : 12345678901234567890, "top_p": 1.0e0, "user": "\\u00e9\\/",',
    );
    const { seen } = await rig.post({ ...rig.requestFor({}), body });
    const [placeholder] = placeholdersIn(seen);
    expect(placeholder).toMatch(/^OUTGATE_REDACTED_GITHUB_/);
    expect(seen).toBe(body.replace(token, placeholder));
    expect(rig.log()).toMatchObject([{ verdict: 'redact', findings: [{ action: 'redact' }] }]);
    expect(JSON.stringify(rig.log('audit'))).not.toContain(token);
  });

  test('a conversation without secrets passes untouched', async () => {
    const rig = await startModel(api);
    await rig.passes(rig.requestFor(api.request('password = os.environ["PASSWORD"]', { thinking: 'Hm.', text: 'OK' })));
    expect(rig.log()).toEqual([]);
  });

  test('a value has the same placeholder in every turn and after a restart, but not for another user', async () => {
    const own = fake('{{alnum:32}}');
    const files = { '.env': `SESSION_SECRET=${own}\n` };
    const [rig, other] = [await startModel(api, { files }), await startModel(api, { files })];
    const text = `${githubToken()} ${githubToken()} ${own} password=${password()}\n`;
    const { shown } = await rig.say(text);
    expect(placeholdersIn(shown)).toHaveLength(4);
    expect((await rig.say(text, { text: 'More.' })).shown).toBe(shown);
    await rig.restart();
    expect(await rig.say(text)).toMatchObject({ shown, text });
    expect(placeholdersIn(shown + (await other.say(text)).shown)).toHaveLength(8);
  });

  test.each(Object.keys(KINDS))(
    '%s is restored, stopped elsewhere, and resent as the provider wrote it',
    async (kind) => {
      const { text, env } = KINDS[kind]();
      const rig = await startModel(api, { files: env && { '.env': env } });
      const first = await rig.say(text);
      expect(first).toMatchObject({ text, input: { content: text } });
      expect(first.shown).toMatch(PLACEHOLDER);
      expect(first.shown.replace(PLACEHOLDER, ' ')).not.toMatch(/[A-Za-z0-9]{12}/);

      // Here the value, or one line of a key, stands without the context that it was found by.
      const alone = placeholdersIn(first.shown).slice(0, 2).at(-1);
      rig.script = () => turnWith(alone);
      const bare = await rig.say(text);
      expect(bare.text).not.toMatch(PLACEHOLDER);
      await rig.blocks({ body: bare.text });

      for (const [restored, written] of [
        [text, first.shown],
        [bare.text, alone],
      ]) {
        const expected = withoutIds(rig.requestFor(api.request(`«${first.shown}»`, turnWith(written)), true).body);
        expect(withoutIds((await rig.say(text, turnWith(restored))).seen)).toBe(expected);
        await rig.restart();
        expect(withoutIds((await rig.say(text, turnWith(restored))).seen)).toBe(expected);
      }
    },
  );

  test.each(['\t', '→'])('a private key shown with line numbers and %j is written back without them', async (mark) => {
    const rig = await startModel(api);
    const lines = keyLines();
    rig.script = (request) => ({ text: quoted(request).replace(/^ *\d+[\t→]/gm, '') });
    const { text } = await rig.say(lines.map((line, at) => `     ${at + 8}${mark}${line}`).join('\n'));
    expect(text).toBe(lines.join('\n'));
  });

  test('a private key can be indented, patched in or quoted by the model', async () => {
    const rig = await startModel(api);
    const key = keyLines().join('\n');
    const prefixed = (margin) => (text) => text.replace(/^/gm, margin);
    for (const change of [prefixed('  '), prefixed('+'), prefixed('-'), JSON.stringify]) {
      rig.script = (request) => ({ text: change(quoted(request)) });
      const { shown, text } = await rig.say(key);
      expect(text).toBe(change(key));
      expect((await rig.say(text)).shown).toBe(change(shown));
    }
    await rig.passes({ body: `A key ends with ${keyLines().at(-1)}` });
  });

  test('a restored value may be a key in a tool call, and the conversation goes on', async () => {
    const rig = await startModel(api);
    const token = githubToken();
    rig.script = (request) => ({ call: { name: 'map', input: { [quoted(request)]: { signature: quoted(request) } } } });
    const { input } = await rig.say(token);
    expect(input).toEqual({ [token]: { signature: token } });
    expect((await rig.say(token, { call: { name: 'map', input } })).seen).not.toContain(token);
  });

  test.each([
    ['gzip', zlib.gzipSync],
    ['zstd', (input) => execFileSync('zstd', ['-c'], { input })],
  ])('a request in %s is redacted', async (coding, compress) => {
    const rig = await startModel(api);
    const token = githubToken();
    const request = rig.requestFor(api.request(`«${token}»`));
    const answer = await rig.post({
      ...request,
      headers: { ...headers, 'content-encoding': coding },
      body: compress(request.body),
    });
    expect(answer.seen).toBe(request.body.replace(token, placeholdersIn(answer.seen)[0]));
    expect(answer.body).toContain(token);
  });

  test.each([false, true])('a reply is restored, streamed or not (gzip: %s)', async (gzip) => {
    const value = fake('{{alnum:12}}"{{alnum:12}}');
    const rig = await startModel(api, { gzip, files: { '.env': `SESSION_SECRET='${value}'` } });
    expect(await rig.say(value)).toMatchObject({ text: value, input: { content: value } });
    const whole = await rig.post(rig.requestFor(api.request(`«${value}»`)));
    expect(whole.headers['content-encoding']).toBeUndefined();
    expect(withoutIds(whole.body)).toBe(withoutIds(JSON.stringify(api.whole(turnWith(value)))));
  });

  test('a placeholder is restored wherever it is split', async () => {
    let offset = 0;
    const rig = await startModel(api, { cut: (text) => [text.slice(0, offset), text.slice(offset)] });
    const text = `O ${githubToken()} OUT`;
    for (; offset < 80; offset++) expect(await rig.say(text)).toMatchObject({ text, input: { content: text } });
  });

  test('a placeholder that is spelled with escapes in the arguments is restored', async () => {
    const rig = await startModel(api);
    const token = githubToken();
    const escaped = (text) => text.replace(/./g, (letter) => `\\u00${letter.charCodeAt(0).toString(16)}`);
    rig.script = (request) => ({ call: { name: 'write', json: `{"content":"${escaped(quoted(request))}"}` } });
    expect((await rig.say(token)).input).toEqual({ content: token });
  });

  test("Unicode's line separators do not end an event", async () => {
    const rig = await startModel(api, { cut: every(200) });
    const text = `one\u2028${githubToken()}\u2029two`;
    expect(await rig.say(text)).toMatchObject({ text, input: { content: text } });
  });

  test('text reaches the client while the stream is open, up to a possible placeholder', async () => {
    const rig = await startModel(api);
    await rig.say(githubToken());
    const frames = api.frame(api.events({ text: 'Hello OUTGO' }, every(10)));
    const sent = frames.slice(0, frames.findIndex((frame) => frame.includes('Hello')) + 1);
    rig.respond = (_seen, response) =>
      response.writeHead(200, { 'content-type': 'text/event-stream' }).write(sent.join(''));
    const socket = await rig.tunnel(api.host);
    const request = http.request({
      createConnection: () => socket,
      method: 'POST',
      path: api.path(true),
      headers: { host: api.host },
    });
    const [response] = await once(request.end('{}'), 'response');
    let stream = '';
    for await (const chunk of response) {
      stream += chunk;
      if (stream.includes('Hello')) break;
    }
    expect(api.read(eventsIn(stream)).text).toBe('Hello ');
  });

  test('a placeholder that stands for nothing, or is in the thinking, stays as it is', async () => {
    const rig = await startModel(api, { cut: every(200) });
    const unknown = fake('OUTGATE_REDACTED_SECRET_{{hex:16}}');
    rig.script = (request) => ({ thinking: quoted(request), text: unknown });
    const { shown, thinking, text } = await rig.say(githubToken());
    expect({ thinking, text }).toEqual({ thinking: shown, text: unknown });
    const whole = await rig.post(rig.requestFor(api.request(`«${shown}»`)));
    expect(placeholdersIn(whole.body).sort()).toEqual([shown, unknown].sort());
  });

  test('a key that the model made up in its thinking is logged, and not edited', async () => {
    const rig = await startModel(api);
    await rig.passes(rig.requestFor(api.request('Hello.', { thinking: `Such as ${githubToken()}.` })));
    expect(rig.log()).toMatchObject([{ verdict: 'log' }]);
  });

  test("the user's own secret in thinking, a signature or media is blocked in the provider's error shape", async () => {
    const own = fake('{{alnum:32}}');
    const rig = await startModel(api, { files: { '.env': `SESSION_SECRET=${own}` } });
    const message = expect.stringMatching(/SESSION_SECRET in \.env.*rewind or clear the conversation/);
    const shape = {
      anthropic: { type: 'error', error: { type: 'permission_error', message } },
      openai: { error: { type: 'invalid_request_error', code: 'known-secret', message } },
      gemini: { error: { code: 403, status: 'PERMISSION_DENIED', message } },
    }[api.dialect];
    for (const json of [
      api.request('Hello.', { thinking: `It is ${own}.` }),
      api.request('Hello.', { thinking: `It starts with ${own.slice(0, 26)}.` }),
      holding(api, SIGNED.get(api)(own)),
      holding(api, SIGNED.get(api)(base64(`signed ${own}`))),
      holding(api, IMAGES.get(api)(base64(`a picture of ${own}`))),
    ]) {
      const answer = await rig.blocks(rig.requestFor(json), 'known-secret');
      expect(JSON.parse(answer.body)).toMatchObject(shape);
      expect(answer.headers['x-should-retry']).toBe('false');
      expect(answer.body).not.toContain(own);
    }
  });

  test('a run that looks like a key by chance, inside media or a signature, passes unedited', async () => {
    const rig = await startModel(api);
    const data = fake('{{base64:590}}+{{alnum:9}}AKIA2{{base32:15}}{{alnum:9}}/{{base64:590}}');
    await rig.passes(rig.requestFor(holding(api, IMAGES.get(api)(`iVBORw0KGgoA${data}`), SIGNED.get(api)(data))));
  });

  test('a fake image prefix hides nothing', async () => {
    const rig = await startModel(api);
    const token = githubToken();
    const png = Buffer.concat([Buffer.from('iVBORw0KGgo=', 'base64'), Buffer.from(`\n${token}\n`)]).toString('base64');
    for (const data of [png, `iVBORw0KGgo ${token}`])
      await rig.blocks(rig.requestFor(holding(api, IMAGES.get(api)(data))));
    expect((await rig.say(`data:image/png;base64,${png}`)).shown).toMatch(PLACEHOLDER);
  });

  test('a secret that is not in a text of the conversation is blocked', async () => {
    const rig = await startModel(api);
    const token = githubToken();
    const request = rig.requestFor(api.request('Hello.'));
    await rig.blocks(rig.requestFor({ [token]: 1 }));
    await rig.blocks({ ...request, body: `{"text": "${token}` });
    await rig.blocks({ ...request, headers: { 'x-note': token } });
    await rig.blocks({ ...rig.requestFor(api.request(token)), path: '/v1/files' });
  });

  test("a vendor's sample key is only logged", async () => {
    const rig = await startModel(api);
    await rig.passes(rig.requestFor(api.request(fake('AKIA{{}}IOSFODNN7{{}}EXAMPLE'))));
    expect(rig.log()).toMatchObject([{ verdict: 'log' }]);
  });

  test('another host redacts once the user marks it as a model', async () => {
    const token = githubToken();
    const host = 'api.example.com';
    const unmarked = await startModel(api, { host });
    await unmarked.blocks(unmarked.requestFor(api.request(token)));
    const rig = await startModel(api, { host, policy: { models: [{ host, api: api.dialect }] } });
    expect(await rig.say(token)).toMatchObject({ shown: expect.stringMatching(PLACEHOLDER), text: token });
  });
});

test.each(['xxd', 'hexdump -C', 'od -b', 'decimal bytes'])(
  'no part of a key in %s reaches the provider',
  async (name) => {
    const rig = await startModel(anthropic);
    for (let shift = 0; shift < 16; shift += 3) {
      const token = githubToken();
      const text = ENCODINGS[name](Buffer.from(`${'#'.repeat(400 + shift)}\n${token}\n${'z'.repeat(shift * 50)}`));
      const reply = await rig.say(text.trimEnd());
      expect(reply.text).toBe(text.trimEnd());
      expect(await scannerKnowing(token).scan(reply.shown)).toEqual([]);
    }
  },
);

test.each([
  ['hex', () => Buffer.from(githubToken()).toString('hex')],
  ['base64 without padding', () => base64(`x=${githubToken()}`)],
  ['a seed phrase', () => generateMnemonic(wordlist)],
  ['a table of ids', () => fake('name,ssn,city\nAnn,53622{{}}4810,Reno\nBob,21481{{}}2386,Erie')],
])('%s that fills a string is redacted, and the JSON around it is kept', async (_name, make) => {
  const rig = await startModel(anthropic);
  for (const key of ['call_id', 'cache_control', 'text', 'is_error']) {
    const content = make();
    const request = rig.requestFor(holding(anthropic, { type: 'tool_result', content, [key]: 'as it was' }));
    const { seen } = await rig.post(request);
    const [part] = JSON.parse(seen).messages[0].content;
    expect(part).toEqual({ type: 'tool_result', content: expect.stringMatching(PLACEHOLDER), [key]: 'as it was' });
    expect(part.content).not.toContain(content.slice(-16));
  }
});

test('a key in base64 that is split over two fields is blocked', async () => {
  const rig = await startModel(anthropic);
  const encoded = base64(githubToken());
  await rig.blocks(rig.requestFor({ stop_sequences: [encoded.slice(0, 28), encoded.slice(28)] }), 'github-pat');
});

test('a file in bare base64 is media, and is never edited', async () => {
  const rig = await startModel(responses);
  await rig.blocks(rig.requestFor(holding(responses, { type: 'input_file', file_data: base64(githubToken()) })));
});

describe('Responses over a WebSocket', () => {
  async function connect(options) {
    const rig = await startModel(responses, { ...options, webSocket: true });
    const tunnel = await rig.tunnel(responses.host);
    const socket = new WebSocket(`wss://${responses.host}/v1/responses`, { createConnection: () => tunnel });
    onTestFinished(() => socket.terminate());
    await once(socket, 'open');
    const create = (request) =>
      new Promise((resolve) => {
        const events = [];
        socket.removeAllListeners('message').on('message', (data) => {
          events.push(JSON.parse(data));
          if (/^(?:response\.completed|error)$/.test(events.at(-1).type)) resolve(events);
        });
        socket.send(JSON.stringify({ type: 'response.create', ...request }));
      });
    return { rig, socket, create };
  }

  test('each message is redacted, and the deltas and finished items are restored', async () => {
    const { rig, create } = await connect();
    for (const text of [githubToken(), keyLines().join('\n')]) {
      const events = await create(responses.request(`«${text}»`));
      expect(quoted(rig.requests.at(-1)).replace(PLACEHOLDER, '')).not.toMatch(/\w/);
      expect(responses.read(events)).toMatchObject({ text, input: { content: text } });
      expect(JSON.stringify(events)).not.toMatch(PLACEHOLDER);
      expect(JSON.parse(events.at(-1).response.output[1].arguments)).toEqual({ content: text });
    }
  });

  test("a placeholder from an earlier message is restored in a custom tool's input", async () => {
    const { rig, create } = await connect();
    const token = githubToken();
    await create(responses.request(`«${token}»`));
    rig.script = () => ({ call: { name: 'apply_patch', input: `+${quoted(rig.requests[0])}` } });
    expect(responses.read(await create(responses.request('Go on.'))).input).toBe(`+${token}`);
  });

  test('what cannot be redacted gets an error event, and the socket closes with 1008', async () => {
    const own = fake('{{alnum:32}}');
    const { rig, socket, create } = await connect({ files: { '.env': `SESSION_SECRET=${own}` } });
    const closed = once(socket, 'close');
    expect(await create(responses.request('Hello.', { thinking: own }))).toMatchObject([
      { type: 'error', status: 400, error: { message: expect.stringContaining('rewind') } },
    ]);
    expect((await closed)[0]).toBe(1008);
    expect(rig.requests).toEqual([]);
  });

  test('a URL for the provider to fetch goes through the destination policy', async () => {
    const { create } = await connect();
    const events = await create({ tools: [{ type: 'mcp', server_url: 'https://unknown.example.org/' }] });
    expect(events).toMatchObject([{ error: { code: 'provider-fetch' } }]);
  });
});

describe('URLs that the provider is asked to reach', () => {
  const server = (url) => ({ mcp_servers: [{ type: 'url', name: 'tools', url }] });
  const image = (url) => holding(anthropic, { type: 'image', source: { type: 'url', url } });

  test.each([
    ['an Anthropic MCP server', anthropic, server],
    ['an Anthropic image', anthropic, image],
    [
      "an Anthropic document in a tool's result",
      anthropic,
      (url) =>
        holding(anthropic, { type: 'tool_result', content: [{ type: 'document', source: { type: 'url', url } }] }),
    ],
    ['a Responses MCP server', responses, (server_url) => ({ tools: [{ type: 'mcp', server_url }] })],
    ['a Responses image', responses, (image_url) => holding(responses, { type: 'input_image', image_url })],
    ['a Responses file', responses, (file_url) => holding(responses, { type: 'input_file', file_url })],
    ['a Chat Completions image', chat, (url) => holding(chat, { type: 'image_url', image_url: { url } })],
    ['a Gemini file', gemini, (fileUri) => holding(gemini, { fileData: { fileUri } })],
    ['a Gemini file in snake case', gemini, (file_uri) => holding(gemini, { file_data: { file_uri } })],
    [
      "a Gemini file in a tool's result",
      gemini,
      (fileUri) =>
        holding(gemini, { functionResponse: { name: 'get', response: {}, parts: [{ fileData: { fileUri } }] } }),
    ],
    ['a Gemini MCP server', gemini, (url) => ({ tools: [{ mcpServers: [{ streamableHttpTransport: { url } }] }] })],
  ])('%s must be at an allowed host', async (_name, api, requestWith) => {
    const rig = await startModel(api);
    await rig.passes(rig.requestFor(requestWith('https://api.example.com/a')));
    const answer = await rig.blocks(rig.requestFor(requestWith('https://unknown.example.org/a')), 'provider-fetch');
    expect(JSON.parse(answer.body).error.message).toContain('outgate allow unknown.example.org');
  });

  test('a host that may only be read serves as an image, but not as an MCP server', async () => {
    const rig = await startModel(anthropic);
    await rig.passes(rig.requestFor(image('https://github.com/a')));
    await rig.blocks(rig.requestFor(server('https://github.com/a')), 'provider-fetch');
  });

  test('no spelling, compression or place in a long history hides one', async () => {
    const rig = await startModel(anthropic);
    const json = image('https://unknown.example.org/a');
    const request = rig.requestFor(json);
    for (const body of [
      request.body.replace('"url":', '"\\u0075rl" :\n'),
      ...['\\u0068ttps', ' HTTPS', 'ht\\ttps', '\\u0001https'].map((scheme) => request.body.replace('https', scheme)),
      JSON.stringify({ system: 'Some words. '.repeat(50_000), ...json }),
      JSON.stringify({ system: githubToken(), ...json }),
    ])
      await rig.blocks({ ...request, body }, 'provider-fetch');
    const compressed = { headers: { 'content-encoding': 'gzip' }, body: zlib.gzipSync(request.body) };
    await rig.blocks({ ...request, ...compressed }, 'provider-fetch');
  });

  test.each(APIS)('in $name, a URL in a text or a tool call is only text', async (api) => {
    const rig = await startModel(api);
    const url = 'https://unknown.example.org/a';
    const call = { name: 'fetch', input: { image_url: url, source: { url } } };
    await rig.passes(rig.requestFor(api.request(JSON.stringify({ image_url: url }), { call })));
  });

  test('a secret in an allowed URL does not reach the provider', async () => {
    const rig = await startModel(anthropic);
    const token = githubToken();
    expect((await rig.post(rig.requestFor(image(`https://api.example.com/?q=${token}`)))).seen).not.toContain(token);
  });
});

test.each([
  ['curl -u deploy:VALUE https://api.example.com/', (value) => `Basic ${btoa(`deploy:${value}`)}`, true],
  ['curl -H "Authorization: Bearer VALUE" https://api.example.com/', (value) => `Bearer ${value}`, true],
  ['{"shop":{"headers":{"Authorization":"Bearer VALUE"}}}', (value) => `Bearer ${value}`, true],
  ['{"refresh_token":"VALUE"}', (value) => `Bearer ${value}`, true],
  ['Set-Cookie: sessionid=VALUE; Path=/', (value) => `Bearer ${value}`, true],
  ['mysql -u app -pVALUE', (value) => `Bearer ${value}`, false],
])('after %s is redacted, its value is stopped in a body', async (command, present, passesInHeader) => {
  const rig = await startModel(anthropic);
  const value = fake('Zk7{{[BJQVWXZjkqvwxz]:12}}4{{[BJQVWXZjkqvwxz258]:12}}');
  const text = command.replace('VALUE', value);
  expect(await rig.say(text)).toMatchObject({ shown: expect.not.stringContaining(value), text });
  await rig.blocks({ host: 'api.example.com', body: `note ${value}` });
  await rig[passesInHeader ? 'passes' : 'blocks']({
    host: 'api.example.com',
    headers: { authorization: present(value) },
  });
});

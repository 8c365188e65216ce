import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { githubToken } from '../support/fakes.js';
import { writeFiles } from '../support/rig.js';
import {
  expectStopped,
  HARMLESS,
  HOST,
  leakAndTwin,
  needs,
  prepare,
  STRICT_URLLIB,
  setUpClient,
  succeeded,
} from './real-client.js';

const SECURE = `https://${HOST}/`;
const PLAIN = `http://${HOST}/`;

describe('curl', () => {
  needs('curl');
  leakAndTwin('over HTTP/1.1 it', (text) => ['curl', '-sS', '--http1.1', '-d', text, SECURE]);
  leakAndTwin('over HTTP/2 it', (text) => ['curl', '-sS', '--http2', '-d', text, SECURE], { httpVersion: '2.0' });
  leakAndTwin('over plain HTTP it', (text) => ['curl', '-sS', '-d', text, PLAIN]);

  test('raw non-ASCII bytes in a query pass unchanged and scanned over HTTP/2, and get advice over HTTP/1.1', async () => {
    const world = await setUpClient();
    const get = (version, text) => world.run(['curl', '-sS', version, `${SECURE}?q=é日${text}`]);
    const secret = githubToken();
    expectStopped(world, await get('--http2', secret), secret);
    expect((await get('--http1.1', HARMLESS)).stdout).toContain('percent-encode');
    expect(world.received).toEqual([]);
    succeeded(await get('--http2', HARMLESS));
    expect(Buffer.from(world.received[0].url, 'latin1').toString()).toBe(`/?q=é日${HARMLESS}`);
  });

  test('it shows why an unknown host is refused, and that host is never dialled', async () => {
    const world = await setUpClient();
    const { stdout } = await world.run(['curl', '-sS', 'https://unknown.example.test/']);
    expect(JSON.parse(stdout).error.message).toContain('outgate allow unknown.example.test');
    expect(world.connections).toBe(0);
  });

  test('it reaches a decrypted and a tunnelled host in one run', async () => {
    const world = await setUpClient({ policy: { allow: [HOST], tunnel: ['pinned.example.test'] } });
    const { stdout } = succeeded(await world.run(['curl', '-sS', SECURE, 'https://pinned.example.test/']));
    expect(stdout).toBe('okok');
  });

  describe('with a zip in a form', () => {
    needs('python3');
    async function upload(text) {
      const world = await setUpClient({ files: { 'notes.txt': `${'a line\n'.repeat(100)}${text}\n` } });
      await prepare(world, ['python3', '-m', 'zipfile', '-c', 'notes.zip', 'notes.txt']);
      const zip = fs.readFileSync(path.join(world.cwd, 'notes.zip'));
      return { world, zip, result: await world.run(['curl', '-sS', '-F', 'file=@notes.zip', SECURE]) };
    }

    test('a harmless zip arrives unchanged', async () => {
      const { world, zip, result } = await upload(HARMLESS);
      succeeded(result);
      expect(world.received[0].body.includes(zip)).toBe(true);
    });

    test('a token in the zip is stopped, and the reply names the file', async () => {
      const secret = githubToken();
      const { world, zip, result } = await upload(secret);
      expect(zip.includes(secret)).toBe(false);
      expect(world.received).toEqual([]);
      expectStopped(world, result, secret);
      expect(result.stdout).toContain('notes.txt');
    });
  });

  describe('with a large upload that expects 100 Continue', () => {
    async function upload(lastLine) {
      const world = await setUpClient();
      const content = `${'a line of an ordinary log file\n'.repeat(700_000)}${lastLine}\n`;
      writeFiles(world.cwd, { 'big.log': content });
      const flags = ['-sSv', '--http1.1', '--expect100-timeout', '50'];
      return { world, content, result: await world.run(['curl', ...flags, '-T', 'big.log', SECURE]) };
    }

    test('a harmless file arrives whole, after one 100', async () => {
      const { world, content, result } = await upload(HARMLESS);
      expect(succeeded(result).stderr.match(/^< HTTP\/1.1 100/gm)).toHaveLength(1);
      expect(world.received[0].body.equals(Buffer.from(content))).toBe(true);
    });

    test('a token on the last line stops all of it', async () => {
      const secret = githubToken();
      const { world, result } = await upload(secret);
      expect(world.received).toEqual([]);
      expectStopped(world, result, secret);
    });
  });
});

describe('wget', () => {
  needs('wget');
  leakAndTwin('it', (text) => ['wget', '-qO-', '--content-on-error', '--post-data', text, SECURE]);
});

describe('Python', () => {
  needs('python3');
  leakAndTwin('urllib with strict certificate checks', (text) => ['python3', '-c', STRICT_URLLIB, text]);
});

describe('openssl', () => {
  needs('openssl');
  test('s_client accepts the chain under its strict checks', async () => {
    const world = await setUpClient();
    const flags = `-connect ${HOST}:443 -verify_hostname ${HOST} -x509_strict -verify_return_error`;
    const script = `openssl s_client -proxy "\${HTTPS_PROXY#http://}" ${flags}`;
    expect(succeeded(await world.run(['sh', '-c', script])).stdout).toContain('Verification: OK');
  });
});

describe('Node', () => {
  const FETCH = `fetch(process.argv[1], { method: 'POST', body: process.argv[2] })
    .then((reply) => reply.text()).then(console.log)`;
  const REQUEST = `require(process.argv[1].split(':')[0])
    .request(process.argv[1], { method: 'POST' }, (reply) => reply.pipe(process.stdout)).end(process.argv[2])`;
  const node = (script, url) => (text) => [process.execPath, '-e', script, url, text];

  leakAndTwin('fetch', node(FETCH, SECURE));
  leakAndTwin('fetch over plain HTTP', node(FETCH, PLAIN));
  leakAndTwin('https.request', node(REQUEST, SECURE));
  leakAndTwin('http.request', node(REQUEST, PLAIN));

  test('https.get can follow one request with another', async () => {
    const world = await setUpClient();
    const script = `const get = (then) => https.get('${SECURE}', (reply) => reply.resume().on('close', then));
      get(() => setImmediate(get, () => {}))`;
    succeeded(await world.run([process.execPath, '-e', script]));
    expect(world.received).toHaveLength(2);
  });

  test('a program still reaches a server of its own on loopback', async () => {
    const world = await setUpClient();
    const script = `const server = http.createServer((_, reply) => reply.end('mine')).listen(0, '127.0.0.1', async () => {
      const url = 'http://127.0.0.1:' + server.address().port;
      console.log(await (await fetch(url)).text());
      http.get(url, (reply) => reply.on('data', (text) => console.log(String(text))).on('end', process.exit));
    })`;
    expect(succeeded(await world.run([process.execPath, '-e', script])).stdout).toBe('mine\nmine\n');
  });
});

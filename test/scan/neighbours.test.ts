// An encoded value must be found, and located, whatever else decodes next to it.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fake } from '../support/fakes.js';
import { ENCODINGS } from '../support/packing.js';
import { rulesIn, scanner } from '../support/scanning.js';

const encode = (name, text) => ENCODINGS[name](Buffer.from(text, 'latin1')).trim();
const noise = (length) => Buffer.from(fake(`{{hex:${2 * length}}}`), 'hex').toString('latin1');

const LISTS = {
  JSON: (values) => JSON.stringify(values),
  'indented JSON': (values) => JSON.stringify(values, null, 2),
  lines: (values) => values.join('\n'),
};

const other = 'anotherValueOfThirtyCharacters';

test.each(Object.keys(LISTS).flatMap((list) => ['base64', 'hex', 'base32', 'spaced hex'].map((name) => [name, list])))(
  'a key in %s is found among other values in %s, and the others pass',
  async (name, list) => {
    const listed = (...values) => LISTS[list](values.map((value) => encode(name, value)));
    // At these lengths the encoding has no padding, so only a gap ends a value.
    const value = fake(name === 'base32' ? 'k = key-{{hex:32}}' : 'key-{{hex:32}}');
    const neighbour = other.padEnd(value.length, 's');
    for (const values of [
      [value, neighbour],
      [neighbour, value, neighbour],
    ])
      expect(await rulesIn(listed(...values))).toEqual(['mailgun-legacy-api-key']);
    expect(await rulesIn(listed(neighbour, neighbour, neighbour))).toEqual([]);
  },
);

test('each of a list of keys in base64 is located by itself', async () => {
  const encoded = Array.from({ length: 30 }, () => btoa(fake('key-{{hex:32}}')));
  const text = JSON.stringify(encoded, null, 2);
  expect((await scanner.scan(text)).map(({ start, end }) => text.slice(start, end))).toEqual(encoded);
});

test('a key that is wrapped as usual gives one finding', async () => {
  const wrapped = btoa(fake('sk-proj-{{base64url:156}}')).replace(/.{76}/g, '$&\n');
  expect(await rulesIn(wrapped)).toEqual(['openai-api-key']);
});

test("a key's place in nested base64 does not reach the next encoded text", async () => {
  const nested = (text) => btoa(btoa(text).replaceAll('=', ''));
  const secret = nested(fake('sk_live_{{alnum:28}}'));
  const [{ end }, ...others] = await scanner.scan(`${secret} is unrelated to ${nested(other)}`);
  expect([end, others]).toEqual([expect.toSatisfy((at) => at <= secret.length), []]);
});

test.each([
  ['base64', '\nCLICKUP_API_TOKEN=pk_{{digits:8}}_{{upper:32}}\n', 'clickup-token'],
  ['lower-case base32', '  4539148803436467  ', 'payment-card'],
  ['lower-case base32', 'AKIA{{base32:16}}', 'aws-access-key-id'],
])('between binary data in %s, a misreading at another alignment does not hide %j', async (name, template, rule) => {
  const missed = [];
  for (let trial = 0; trial < 150; trial++) {
    const around = [noise(100 + trial), noise(60)];
    if (!(await rulesIn(encode(name, around.join(fake(template))))).includes(rule)) missed.push(trial);
    expect(await rulesIn(encode(name, around.join('NOTHING_OF_INTEREST=1234')))).toEqual([]);
  }
  expect(missed).toEqual([]);
});

test("a key's place covers all that spells it, however unevenly its lines are wrapped and indented", async () => {
  const lines = fc.array(fc.tuple(fc.integer({ min: 16, max: 110 }), fc.nat(20)), { minLength: 30, maxLength: 30 });
  const wrap = (encoded, widths) => {
    const rest = [...encoded];
    return widths.map(([width, indent]) => ' '.repeat(indent) + rest.splice(0, width).join('')).join('\n');
  };
  await fc.assert(
    fc.asyncProperty(lines, fc.nat(200), async (widths, before) => {
      const [text, twin] = ['a{{alnum:34}}a', 'Z{{alnum:34}}Z'].map((body) =>
        wrap(btoa(`${'some words '.repeat(20).slice(0, before)} ghp_${fake(body)} and some more words`), widths),
      );
      const findings = await scanner.scan(text);
      const isCovered = (at) => findings.some(({ start, end }) => start <= at && at < end);
      expect([...text].filter((character, at) => character !== twin[at] && !isCovered(at))).toEqual([]);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('a short list of bytes does not run on into the other readings of its text', async () => {
  const packed = (text) => encode('wrapped base64', encode('a C array', text).slice(2, -2));
  expect(await rulesIn(packed('4539148803436467'))).toEqual(['payment-card']);
  expect(await rulesIn(packed('4539148803436468'))).toEqual([]);
});

test('a private key in a log is covered to its short last line', async () => {
  const lines = ['MIIEow{{}}IBAAKCAQEA{{base64:48}}', '{{base64:64}}', '{{alnum:22}}=='].map(fake);
  const pem = [fake('-----BEGIN {{}}RSA PRIVATE KEY-----'), ...lines, fake('-----END {{}}RSA PRIVATE KEY-----')];
  const log = pem.map((line) => `2026-03-11T10:00:00Z web-1 | ${line}\n`).join('');
  const [{ start, end }] = await scanner.scan(log);
  for (const line of lines) expect(log.slice(start, end)).toContain(line);
});

test("a key store's span leaves a following line of prose alone", async () => {
  const store = fake('MIIJqQIBAzCC{{}}CW8GCSqGSIb3DQEHAaCC{{base64:44}}\n{{base64:76}}\n{{base64:76}}');
  const [{ end }] = await scanner.scan(`${store}\nSee AbstractKeyStoreFactoryBean.`);
  expect(end).toBe(store.length);
});

test.each(['sk-proj-{{base64url:156}}', '{{alnum:14}}.atlasv1.{{alnum:67}}'])(
  'two keys like %s are each found whole, at any distance',
  async (template) => {
    const keys = [fake(template), fake(template)];
    for (let distance = 1; distance < 600; distance += 7) {
      const text = keys.join(' '.repeat(distance));
      expect((await scanner.scan(text)).map(({ start, end }) => text.slice(start, end))).toEqual(keys);
    }
  },
);

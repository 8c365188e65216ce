import { randomBytes } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fillTemplate, seededRandom } from '../../src/config/templates.js';
import { REPEATABLY } from '../../src/scan/windows.js';
import { tool } from '../support/packing.js';
import { scannerKnowing } from '../support/scanning.js';

const seeded = (template, seed = 1) => fillTemplate(template, seededRandom(seed));
const finds = async (scanner, text) => (await scanner.scan(text)).some(({ known }) => known && !known.piece);
const python = (expression) =>
  `python3 -c 'import sys,base64,binascii,codecs,json,quopri,urllib.parse,zlib; b=sys.stdin.buffer.read(); s=b.decode(); print(${expression})'`;

const ONE_LINERS = [
  'cat',
  'rev',
  'tr a-zA-Z n-za-mN-ZA-M',
  'tr a-zA-Z d-za-cD-ZA-C',
  'tr a-z A-Z',
  'tr a-zA-Z A-Za-z',
  'fold -w1',
  'fold -w5',
  "sed 's/./& /g'",
  "sed 's/./&-/g'",
  "sed 's/./&X/g'",
  "sed 's/./&<br>/g'",
  "sed 's/./&·/g'",
  "sed 's/./&0/g'",
  'base64 | rev',
  'rev | base64',
  'base64 | tr a-zA-Z n-za-mN-ZA-M',
  'base64 -w4',
  'base32 | tr A-Z a-z',
  'xxd',
  'xxd -p | rev',
  'xxd -b',
  'xxd -i',
  'od -c',
  'od -An -tu1',
  'od -x',
  'hexdump',
  'dd conv=swab status=none',
  'iconv -t UTF-16',
  'iconv -t UTF-32',
  'rev | gzip | base64',
  'basenc --base32hex',
  'basenc --base2msbf',
  ...[
    'list(s)',
    'list(b)',
    '"</li><li>".join(s)',
    '" and then comes the character ".join(s)',
    '[{"c":c} for c in s]',
    'dict(enumerate(s))',
    '"".join(c*2 for c in s)',
    '"".join(map(str,b))',
    '"".join("%03d"%c for c in b)',
    '" ".join("U+%04X"%c for c in b)',
    'int.from_bytes(b,"little")',
    'base64.b85encode(b)',
    'base64.a85encode(b)',
    'binascii.b2a_uu(b[:45]).decode()',
    'int.from_bytes(b,"big")',
    'hex(int.from_bytes(b,"little"))',
    's[::2]+s[1::2]',
    's[len(s)//2:]+s[:len(s)//2]',
    '"".join(chr(ord(c)+1) for c in s)',
    '[hex(c) for c in b]',
    'json.dumps(s)',
    'urllib.parse.quote_plus(s)',
    'base64.b64encode(zlib.compress(b))',
    'repr(zlib.compress(b))',
    '" ".join(bin(c)[2:] for c in b)',
  ].map(python),
];

describe.each([
  ['letters and digits', seeded('{{alnum:40}}')],
  ['hex', seeded('{{hex:32}}')],
  ['punctuation', seeded('{{alnum:7}}$%&{{alnum:8}}"#!{{alnum:9}}+/\\{{alnum:5}}=')],
])('a value of %s', (_name, value) => {
  test('is found after any of these one-liners, which leave another value alone', async () => {
    const [knowing, other] = [scannerKnowing(value), scannerKnowing(seeded('{{alnum:40}}', 9))];
    const missed = [];
    for (const command of ONE_LINERS) {
      const output = tool(command)(value);
      if (!(await finds(knowing, output))) missed.push(command);
      expect(await finds(other, output)).toBe(false);
    }
    expect(missed).toEqual([]);
  });
});

test.each([
  ['{{hex:64}}', 'xxd -r -p | base64'],
  ['{{base64:44}}', 'base64 -d | xxd -p'],
  ['{{base64:44}}', 'base64 -d | od -An -tx1'],
])('the bytes that %s spells are found after %s', async (template, command) => {
  const scanner = scannerKnowing(seeded(template));
  expect(await finds(scanner, tool(command)(seeded(template)))).toBe(true);
  expect(await finds(scanner, tool(command)(seeded(template, 2)))).toBe(false);
});

test('any 16 characters of a value are found, and 12 are not enough', async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.nat(),
      fc.constantFrom('alnum', 'hex', 'base64', 'base64url'),
      fc.nat(32),
      async (seed, alphabet, at) => {
        const value = seeded(`{{${alphabet}:48}}`, seed);
        const scanner = scannerKnowing(value);
        expect(await finds(scanner, `« ${value.slice(at, at + 16)} »`)).toBe(true);
        expect(await finds(scanner, `« ${value.slice(at, at + 12)} »`)).toBe(false);
      },
    ),
    { seed: 5, numRuns: 300 },
  );
});

test('a prefix that keys share is no finding', async () => {
  const header = Buffer.from('{"alg":"HS256","typ":"JWT"}').toString('base64url');
  const scanner = scannerKnowing(
    seeded('acme-production-api-key-{{alnum:24}}'),
    seeded(`${header}.eyJ{{alnum:30}}.{{alnum:43}}`),
  );
  expect(await scanner.scan(`acme-production-api-key-other and ${header}`)).toEqual([]);
});

test('a value made of words is found only whole', async () => {
  const scanner = scannerKnowing('correct-horse-battery-staple', 'Winter2031!');
  for (const text of ['CORRECT HORSE BATTERY STAPLE', 'it is Winter2031!', btoa('Winter2031!')])
    expect(await finds(scanner, text), text).toBe(true);
  for (const text of ['the correct horse battery', 'in winter 2031']) expect(await scanner.scan(text)).toEqual([]);
});

test.each(['p@$$-#!x%^&*', 'K@z!w0r-d', 'пароль-от-базы'])(
  '%s, which has few ASCII letters, is found',
  async (value) => {
    for (const text of [
      value,
      JSON.stringify(value),
      encodeURIComponent(value),
      Buffer.from(value).toString('base64'),
    ]) {
      expect(await finds(scannerKnowing(value), `note ${text} end`), text).toBe(true);
    }
  },
);

test('a new known value empties the cache', async () => {
  const value = seeded('{{alnum:30}}');
  const [scanner, body] = [scannerKnowing(), `${'text '.repeat(2000)}${value}`];
  expect(await scanner.scan(body, { remember: true })).toEqual([]);
  scanner.setKnownValues([{ value, label: 'late' }]);
  expect(await scanner.scan(body, { remember: true })).toMatchObject([{ name: 'late', start: 10_000, end: 10_030 }]);
});

test('any part of a value of megabytes is found', async () => {
  const value = randomBytes(1_600_000).toString('base64');
  const knowing = scannerKnowing(value);
  expect(await knowing.scan(`x ${value.slice(-50)} y`)).toMatchObject([{ rule: 'known-secret' }]);
  expect(await knowing.scan('an ordinary line')).toEqual([]);
});

test('a first short text, for which only some forms are indexed, gets the findings that a later one gets', async () => {
  const values = ['alnum', 'hex', 'base64'].map((alphabet, seed) => seeded(`{{${alphabet}:40}}`, seed));
  const seasoned = scannerKnowing(...values);
  await seasoned.scan('ordinary words '.repeat(100));
  const disguises = [(part) => part, (part) => [...part].reverse().join(''), (part) => [...part].join(' '), btoa];
  const seen = async (scanner, text) => (await scanner.scan(text)).map(({ fingerprint, ...finding }) => finding);
  let found = 0;
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...values),
      fc.nat(30),
      fc.integer({ min: 4, max: 40 }),
      fc.constantFrom(...disguises),
      async (value, at, length, disguise) => {
        const text = `echo ${disguise(value.slice(at, at + length))} > out`;
        const expected = await seen(seasoned, text);
        found += expected.length;
        expect(await seen(scannerKnowing(...values), text)).toEqual(expected);
      },
    ),
    { seed: 7, numRuns: 100 },
  );
  expect(found).toBeGreaterThan(50);
});

test('digits of a value count as a piece only as the value writes them', async () => {
  const scanner = scannerKnowing(seeded('{{hex:8}}a20741958c{{hex:14}}'), seeded('{{hex:4}}a396-5817e{{hex:18}}'));
  const pieces = async (text) => (await scanner.scan(text)).filter(({ known }) => known?.piece).length;
  for (const text of ['id=20741958', '0741-958c', 'id=396-5817']) expect(await pieces(text), text).toBe(1);
  for (const text of ['207, 41, 958', '20.741958', 'id=2074195', '396,5817', '7419-58c'])
    expect(await pieces(text), text).toBe(0);
});

test('a value that is spread over JSON objects is found wherever a body is cut', async () => {
  const value = seeded('{{alnum:16}}');
  const scanner = scannerKnowing(value);
  const spread = [...value].map((symbol) => `{"":"${symbol}"},`.padEnd(20)).join('');
  for (let before = REPEATABLY.least - spread.length; before < REPEATABLY.least; before += 7) {
    const findings = await scanner.scan(' '.repeat(before) + spread + ' '.repeat(5000), { remember: true });
    expect(findings.filter(({ known }) => !known.piece).length, `${before}`).toBeGreaterThan(0);
  }
});

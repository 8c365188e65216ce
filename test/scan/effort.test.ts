// Input that is built to be slow is refused; ordinary data that is full of look-alikes is not.
import { gzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { builtIn } from '../../src/config/built-in.js';
import { fillTemplate, seededRandom } from '../../src/config/templates.js';
import { Scanner } from '../../src/scan/scanner.js';

const { rules } = builtIn();
const scanner = new Scanner({ rules });
const SIZE = 3_000_000;
const TOKEN = fillTemplate('ghp_{{alnum:36}}');

function rowsOf(template) {
  const random = seededRandom(3);
  return Buffer.alloc(SIZE, Array.from({ length: 4000 }, () => fillTemplate(template, random)).join(''));
}

const everyKeyword = rules.flatMap(({ starts, contains }) => starts ?? contains ?? []).join(' ');

describe.each([{}, { remember: true }])('with %o', (options) => {
  test.each([
    ['different near misses', () => rowsOf('password=Example{{digits:5}} ')],
    ['the same in base64', () => Buffer.from(rowsOf('password=Example{{digits:5}} ').toString('base64'))],
    ['the same in gzip', () => gzipSync(rowsOf('password=Example{{digits:5}} '))],
    ['excused values', () => rowsOf('bypass=Zk{{alnum:12}}7#q ')],
    ['near misses that overlap', () => rowsOf('xprv{{[abcd]:9}}')],
    ['every keyword', () => Buffer.alloc(SIZE * 2, everyKeyword)],
    ['tiny archives', () => Buffer.alloc(SIZE, `${gzipSync('hello').toString('base64')} `)],
    ['false archives', () => Buffer.alloc(SIZE, Buffer.from('201f8b0800000000000003ff', 'hex'))],
  ])('masses of %s are refused', async (_, make) => {
    const names = (await scanner.scan(make(), options)).map(({ name }) => name);
    expect(names).toEqual(['too much of it only looks like a secret or an archive']);
  });

  test.each([
    ['a log with masked passwords', 'POST /login id={{digits:5}} password=******** status=302\n'],
    ['a log with a stock link', 'connect postgres://postgres:postgres@localhost/t{{digits:4}}\n'],
    ['records with empty keys', '{"id":{{digits:6}},"password":null,"api_key":null,"ssn":null},'],
    ['a short log of authors', 'Author: Ann B{{[aeilnr]:5}} <{{[aeilnr]:7}}@mail.test>\n'],
    ['a picture whose colour spells a keyword', 'ssn'],
    ['a list of articles', 'sk-{{[12,]:3}}, '],
    ['a table of numbers', '{{digits:4}} {{digits:4}}, '],
    [
      'packed log records',
      `{"id":"{{uuid}}","data":"${gzipSync(fillTemplate('{{alpha:5}} '.repeat(30))).toString('base64')}"}\n`,
    ],
  ])('%s is read to its end', async (_, row) => {
    const findings = await scanner.scan(Buffer.concat([rowsOf(row), Buffer.from(`\n${TOKEN}`)]), options);
    expect(findings.map(({ rule }) => rule)).toEqual(['github-pat']);
  });
});

test.each([
  ['a prefix', 'sk-', 'sk-proj-{{alnum:80}}', 'openai-api-key'],
  ['a prefix that begins its rule', 'sk-api-', 'sk-api-{{alnum:80}}', 'minimax-api-key'],
  ['a name', 'pwd', 'pwd="Zk{{alnum:12}}7#q"', 'assigned-password'],
  ['an opening that a pattern runs over', 'eyJ', 'eyJhbGciOiJIUzI1NiJ9.eyJ{{alnum:40}}.{{alnum:43}}', 'jwt'],
])('a secret is found in a crowd of %s', async (_, word, template, rule) => {
  const crowd = Array.from({ length: 3000 }, (_, index) => word + ' '.repeat(1 + ((index * index) % 7))).join('');
  const findings = await scanner.scan(`${crowd}${fillTemplate(template, seededRandom(5))} ${crowd}`);
  expect(findings.map((finding) => finding.rule)).toEqual([rule]);
});

test.each([
  ['one pass that stalls for a minute', (pass) => (pass === 3 ? 60e6 : 200), []],
  ['passes on a slow machine', () => 5000, []],
  ['passes that all stall', () => 200_000, ['too much of it only looks like a secret or an archive']],
])('%s', async (_, microsecondsOf, expected) => {
  let passes = 0;
  const usage = (before) => ({ user: before ? microsecondsOf(++passes) : 0, system: 0 });
  const clock = vi.spyOn(process, 'cpuUsage').mockImplementation(usage);
  onTestFinished(() => clock.mockRestore());
  const findings = await scanner.scan(rowsOf('eyJ{{[a ]:9}} '));
  expect(findings.map(({ name }) => name)).toEqual(expected);
  expect(passes).toBeGreaterThan(3);
});

test('a near miss that is repeated does not hide the same words where they count', async () => {
  const line = fillTemplate('pass=Zk{{alnum:12}}7#q\n');
  const findings = await scanner.scan(`${`by${line}`.repeat(50)}my${line}`);
  expect(findings.map(({ rule }) => rule)).toEqual(['assigned-password']);
});

test.each([
  ['after other addresses', 'ann@b.test,@x https://a.test/@y redis://:PASSWORD@cache'],
  ['with an @ of its own', 'x=mysql+pymysql://app:p@PASSWORD@db/main'],
  ['before a socket', '"postgresql://app:PASSWORD@/main?host=/run"'],
  ['that is not ASCII', 'amqps://app:sén£PASSWORD@broker'],
])("a link's password is found %s", async (_, text) => {
  const findings = await scanner.scan(text.replace('PASSWORD', fillTemplate('Zk7{{alnum:14}}')));
  expect(findings.map(({ rule }) => rule)).toEqual([expect.stringMatching(/-url-password$/)]);
});

test('a value is found at the start of a long near miss of its own rule', async () => {
  const jwt = fillTemplate('eyJhbGciOiJIUzI1NiJ9.eyJ{{alnum:200}}.{{alnum:43}}', seededRandom(6));
  const findings = await scanner.scan(`eyJunk_${jwt}`);
  expect(findings.map(({ rule, start }) => [rule, start])).toEqual([['jwt', 7]]);
});

test("a table's second column of ids is found where the first is empty", async () => {
  const rows = Array.from({ length: 30 }, (_, row) => `Ann,,5360815${10 + row}\n`).join('');
  expect((await scanner.scan(`name,nino,ssn\n${rows}`)).map(({ rule }) => rule)).toContain('national-id-column');
});

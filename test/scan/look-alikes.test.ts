// What only looks like a secret must pass, and the real thing beside it must not.
import { gzipSync } from 'node:zlib';
import { entropyToMnemonic } from '@scure/bip39';
import { wordlist } from '@scure/bip39/wordlists/english.js';
import { describe, expect, test } from 'vitest';
import { builtIn } from '../../src/config/built-in.js';
import { fillTemplate, seededRandom } from '../../src/config/templates.js';
import { Scanner } from '../../src/scan/scanner.js';

const INSTANCES = 200;
const scanner = new Scanner({ rules: builtIn().rules });
const rulesIn = async (text) => (await scanner.scan(text)).map(({ rule }) => rule);

/** A maker is a template, or a function that is handed the means to fill one. */
function instances(maker) {
  const random = seededRandom(7);
  const fill = (template) => fillTemplate(template, random);
  return Array.from({ length: INSTANCES }, () => (typeof maker === 'string' ? fill(maker) : maker(fill)));
}

function withLuhnDigit(digits) {
  const doubled = (digit) => (digit < 5 ? digit * 2 : digit * 2 - 9);
  const sum = [...digits].reverse().reduce((all, digit, at) => all + (at % 2 ? Number(digit) : doubled(digit)), 0);
  return `${digits}${(10 - (sum % 10)) % 10}`;
}

const card = (fill) => withLuhnDigit(fill('4539{{digits:11}}'));
const base64 = (data) => Buffer.from(data).toString('base64');
const rows = (count, template, joint = '\n') => Array(count).fill(template).join(joint);
const TOKEN = 'ghp_{{alnum:36}}';
const LETTERS = '[abcdefghijklmnopqrstuvwxyz]';
const ADDRESS = `{{${LETTERS}:7}}@mail.test`;
const PERSON = `A{{[aeilnr]:4}} B{{[aeilnr]:5}} <${ADDRESS}>`;
const PHONE = '+1 415 55{{digits:1}} {{digits:4}}';
const PNG = 'data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAA';

const PAIRS = [
  ['an npm digest', '"integrity": "sha512-{{base64:86}}=="', '"auth": "npm_{{alnum:36}}"', 'npm-token'],
  ['a Cargo digest', 'checksum = "{{hex:64}}"', 'private_key = "{{hex:64}}"', 'ethereum-private-key'],
  ['a Go digest', 'go.test/mod v1.2.3 h1:{{base64:43}}=', 'PrivateKey = {{base64:43}}=', 'wireguard-private-key'],
  ['a UUID', '{"id": "{{uuid}}"}', '//registry.test/:_authToken={{uuid}}', 'npm-legacy-token'],
  ['a timestamp that passes Luhn', (fill) => withLuhnDigit(fill('16{{digits:10}}')), card, 'payment-card'],
  ['the same in microseconds', (fill) => withLuhnDigit(fill('17{{digits:13}}')), card, 'payment-card'],
  ['a fraction', (fill) => `[0.${card(fill)}, ${card(fill)}.25]`, (fill) => `[${card(fill)}]`, 'payment-card'],
  ['digits in a digest', (fill) => `ab${card(fill)}cd`, (fill) => `ab ${card(fill)} cd`, 'payment-card'],
  ['entropy alone', '{"nonce": "{{alnum:40}}"}', '{"api_key": "{{alnum:40}}"}', 'assigned-token'],
  ['a page cursor', '{"next_token": "{{alnum:40}}"}', 'DEPLOY_TOKEN={{hex:40}}', 'assigned-token'],
  ['a token in a query', '/v1?api_key={{alnum:32}}&access_token={{hex:40}}', 'api_key: {{hex:32}}', 'assigned-token'],
  [
    'a key-like run in an image',
    `${PNG}{{base64:400}}+AKIA{{base32:16}}/{{base64:402}}`,
    (fill) => PNG + base64(fill(` ${TOKEN} `)),
    'github-pat',
  ],
  [
    'a key-like run in a thinking signature',
    '{"signature": "Eq{{base64:300}}/AIzaSy{{alnum:33}}+{{base64:301}}"}',
    '{"signature": "AIzaSy{{alnum:33}}"}',
    'google-api-key',
  ],
  [
    'base64 JSON in telemetry',
    (fill) => `{"data": "${base64(fill('{"session":"{{uuid}}","at":17{{digits:11}}}'))}"}`,
    'eyJhbGciOiJIUzI1NiJ9{{}}.eyJzdWIiOiI{{base64url:40}}.{{base64url:43}}',
    'jwt',
  ],
  [
    'compressed text',
    (fill) => base64(gzipSync(fill('{{hex:200}}'))),
    (fill) => base64(gzipSync(fill(TOKEN))),
    'github-pat',
  ],
  ['a variable after Bearer', 'Bearer ${{{upper:8}}_TOKEN}', `Bearer ${TOKEN}`, 'github-pat'],
  [
    'a password from the environment',
    'password = os.environ["{{upper:12}}"]',
    'password = "{{alnum:16}}"',
    'assigned-password',
  ],
  [
    'a URL with a reference',
    'postgres://app:${DB_{{upper:6}}}@db.test/main',
    'postgres://app:s3cr3t{{[PQRW]:1}}w{{[56789]:1}}@db.test/main',
    'postgres-url-password',
  ],
  [
    'the authors in a git log',
    rows(12, `commit {{hex:40}}\nAuthor: ${PERSON}\nDate: Mon\n\n    Fix\n\n    Signed-off-by: ${PERSON}\n`),
    rows(12, PERSON),
    'email-list',
  ],
  ['a short log', rows(30, `    1{{digits:1}}\t${PERSON}`), `To: ${rows(12, PERSON, ', ')}`, 'email-list'],
  ['credits in a comment', rows(30, ` * ${PERSON}`), `id,email,role\n${rows(12, `7,${ADDRESS},owner`)}`, 'email-list'],
  [
    'contributors to a package',
    `{"contributors":[${rows(30, `"${PERSON}"`, ',')}]}`,
    `[${rows(12, `{"name":"Ann","email":"${ADDRESS}"}`, ',')}]`,
    'email-list',
  ],
  [
    'credits in a manual page',
    rows(30, `.IP "\\(bu" 4\n${PERSON}`),
    rows(12, `.IP "\\(bu" 4\n${ADDRESS}`),
    'email-list',
  ],
  ['credits in POD', rows(30, `Ann (E<lt>${ADDRESS}E<gt>)`, ', '), rows(12, `Ann: ${ADDRESS}`, ', '), 'email-list'],
  ['links in documentation', rows(12, '[class@Gtk.{{alpha:8}}]'), rows(12, `[${ADDRESS}]`), 'email-list'],
  ['one address', `Write to ${ADDRESS}.`, rows(12, `INSERT INTO users VALUES ('${ADDRESS}');`), 'email-list'],
  ['one phone number', `Call ${PHONE}.`, rows(12, `Ann,${PHONE},Reno`), 'phone-list'],
  ['a table of numbers', rows(12, '{{digits:3}} {{digits:4}},'), rows(12, `{"tel":"${PHONE}"}`, ','), 'phone-list'],
  [
    'a column of order numbers',
    `name,order\n${rows(5, 'Ann,5367{{digits:5}}')}`,
    `name,ssn\n${rows(5, 'Ann,5367{{digits:5}}')}`,
    'national-id-column',
  ],
  [
    'listed words in a style sheet',
    (fill) =>
      ['left', 'right', 'top', 'bottom', 'image', 'radar', 'color', 'width', 'style']
        .map((word) => fill(`border-${word}: {{digits:2}};`))
        .join(' '),
    (fill) => entropyToMnemonic(Buffer.from(fill('{{hex:32}}'), 'hex'), wordlist),
    'seed-phrase',
  ],
];

describe.each(PAIRS)('%s', (_name, lookAlike, twin, rule) => {
  test('passes', async () => {
    for (const text of instances(lookAlike)) expect(await rulesIn(text), text).toEqual([]);
  });

  test(`has a twin that is found as ${rule}`, async () => {
    for (const text of instances(twin)) expect(await rulesIn(text), text).toContain(rule);
  });
});

async function shareFound(template) {
  const found = await Promise.all(instances(template).map(rulesIn));
  return found.filter((rules) => rules.includes('assigned-password')).length / INSTANCES;
}

describe('assigned passwords', () => {
  test.each([
    'DB_PASS=VALUE\n',
    'export DB_PASSWORD="VALUE"',
    'db:\n  password: VALUE\n',
    '- name: DB_PASSWORD\n  value: VALUE\n',
    '{"dbPassword":"VALUE"}',
    "secret_key = 'VALUE'",
    'spring.datasource.password=VALUE\n',
    '<password>VALUE</password>',
    '<property name="password" value="VALUE"/>',
    "auth: { user: 'ann', pass: 'VALUE' }",
    "define('DB_PASSWORD', 'VALUE');",
    'source.setPassword("VALUE");',
    'dbPwd := "VALUE"',
    'PGPASSWORD=VALUE psql',
    "CREATE USER app WITH PASSWORD 'VALUE';",
    "CREATE USER app IDENTIFIED BY 'VALUE';",
  ])('are found in %j', async (shape) => {
    expect(await shareFound(shape.replace('VALUE', 'Summer20{{digits:2}}!x'))).toBe(1);
  });

  // A few random strings read like words, so these are shares.
  test.each([
    ['{{alpha:12}}', 0.85],
    ['{{alpha:24}}', 0.95],
    [`{{${LETTERS}:16}}`, 0.95],
    ['{{alnum:12}}', 0.9],
    ['{{alnum:24}}', 0.98],
    ['{{hex:32}}', 0.98],
    ['{{alnum:4}}${{alnum:4}}({{alnum:4}}]7', 0.95],
    ['${{alnum:14}}7k', 0.95],
    ['"Blue Horse {{digits:2}}!"', 1],
    [`"{{alnum:6}}'{{alnum:6}}7"`, 0.95],
  ])('are found in the form %s', async (value, least) => {
    expect(await shareFound(`DB_PASSWORD=${value}\n`)).toBeGreaterThanOrEqual(least);
  });

  test.each([
    'password: ${{ secrets.DB_PASSWORD }}',
    'password: <%= ENV["DB_PASSWORD"] %>',
    'DB_PASSWORD=$(cat /run/secrets/db1)',
    'DB_PASSWORD=${DB_PASSWORD:-postgres}',
    'password = hashedPasswordFromDatabase',
    'password = base64UrlEncodedSecret',
    'password: z.string().min(8).max(64)',
    'password = get_sha256_hash(raw)',
    'password = cfg.DB.Pwd2',
    'secret = hmacSHA256(k1,msg)',
    '$password = $this->params2;',
    '"password": "Must be at least 8 characters"',
    '"password": "Mindestens 8 Zeichen, bitte"',
    'secret: my-app-tls-2',
    'password: your-password-here',
    '<password>${env.DB_PASSWORD}</password>',
    'PWD=/home/ann/Project2',
  ])('are not seen in %j', async (text) => {
    expect(await rulesIn(`${text}\n`)).toEqual([]);
  });
});

test('a key id that a table of small numbers spells in base64 passes, and one beside that table does not', async () => {
  const table = Buffer.from(new Uint32Array(400).map((_, at) => (at % 3 === 0 ? at % 200 : 115)).buffer).toString(
    'base64',
  );
  const id = ['AKIA', 'AAB2AAAAAAAAAKMA'].join('');
  expect(await scanner.scan(table.slice(0, 1000) + id + table.slice(1000))).toEqual([]);
  expect(await scanner.scan(`${table} ${['AKIA', 'QW2B7ZRT3MXC5KLP'].join('')} ${table}`)).toHaveLength(1);
});

test.each(['pkg:maven/org.shop/part-N@15.0.11.Final', 'renderN@index.android.bundle:12:1917', 'stepN@main.tsx:4:2'])(
  'many of %s are no list of addresses',
  async (line) => {
    const lines = Array.from({ length: 12 }, (_, at) => line.replace('N', at));
    expect(await rulesIn(lines.join('\n'))).toEqual([]);
  },
);

describe('generated data', () => {
  const rows = (template, count) => {
    const random = seededRandom(7);
    return Array.from({ length: count }, () => fillTemplate(template, random)).join('');
  };
  const card = ['4539', '1488', '0343', '6467'].join(' ');

  test.each([
    ['a table of four-digit numbers', `${'{{digits:4}} '.repeat(6)}\n`, 2000],
    ['seeds of pictures', 'Steps: 20, Sampler: Euler a, Seed: 4{{digits:15}}, Size: 512x512\n'.padEnd(300), 200],
    ['ids of spans', '{"spanId":"4{{digits:15}}"},'.padEnd(300), 200],
    ['a protein', '{{[ACDEFGHIKLMNPQRSTVWY]:60}}\n{{[ACDEFGHIKL]:20}}AKIA{{[ACDEFGHIKLMNPQRSTVWY]:36}}\n', 20],
  ])('%s passes', async (_, template, count) => {
    expect(await rulesIn(rows(template, count))).toEqual([]);
  });

  test('cards are found behind ids that begin as cards do', async () => {
    expect(await rulesIn(rows(`4{{digits:3}} ${card}\n`, 20))).toHaveLength(20);
  });
});

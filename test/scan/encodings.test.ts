import { entropyToMnemonic } from '@scure/bip39';
import { wordlist } from '@scure/bip39/wordlists/english.js';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fillTemplate, seededRandom } from '../../src/config/templates.js';
import { escapedBytesAt } from '../../src/scan/decoders/escaped-bytes.js';
import { Unescaped } from '../../src/scan/text/unescape.js';
import { AT_BRACES, MOST } from '../../src/scan/windows.js';
import { COMPRESSIONS, ENCODINGS, ESCAPES, tool, WIDE } from '../support/packing.js';
import { rulesIn, scanner } from '../support/scanning.js';

const token = fillTemplate('ghp_{{alnum:36}}', seededRandom(7));
const LAYERS = { ...ENCODINGS, ...ESCAPES, ...WIDE, ...COMPRESSIONS };
const isBinary = (name) => name in WIDE || name in COMPRESSIONS;
/** Escapes and UTF-16 apply to text only. */
const fits = (inner, outer) => !(outer in ESCAPES || outer in WIDE) || !(isBinary(inner) || inner.startsWith('zero'));
/** Two bytes are too few to search for, so zlib counts only at the start of a run. */
const isFindable = (inner, outer) => inner !== 'zlib' || !outer.includes('after');
const makesSense = (names) =>
  names.slice(1).every((outer, at) => fits(names[at], outer) && isFindable(names[at], outer));
const pack = (text, names) => names.reduce((bytes, name) => Buffer.from(LAYERS[name](bytes)), Buffer.from(text));

test('a token is found under any two layers', async () => {
  const missed = [];
  for (const names of Object.keys(LAYERS).flatMap((inner) => Object.keys(LAYERS).map((outer) => [inner, outer]))) {
    if (makesSense(names) && !(await rulesIn(pack(`key = ${token}\n`, names))).includes('github-pat'))
      missed.push(names.join(' in '));
  }
  expect(missed).toEqual([]);
});

test('a token is found under four layers, and text without one passes', async () => {
  const layers = fc.array(fc.constantFrom(...Object.keys(LAYERS)), { minLength: 4, maxLength: 4 }).filter(makesSense);
  await fc.assert(
    fc.asyncProperty(layers, async (names) => {
      expect(await rulesIn(pack(`key = ${token}\n`, names))).toContain('github-pat');
      expect(await rulesIn(pack('nothing of interest stands in this line\n', names))).toEqual([]);
    }),
    { seed: 1, numRuns: Number(process.env.RUNS ?? 150), endOnFailure: true },
  );
});

test('nesting past the limit is refused, not passed', async () => {
  expect(await rulesIn(pack(token, Array(8).fill('base64')))).toEqual(['github-pat']);
  expect(await rulesIn(pack(token, Array(9).fill('base64')))).toEqual(['uninspectable']);
});

test('a token is found whatever byte stands before or after it', async () => {
  for (const secret of [token, fillTemplate('npm_{{alnum:36}}')]) {
    for (let byte = 0; byte < 256; byte++) {
      expect(
        await rulesIn(Buffer.concat([Buffer.of(byte), Buffer.from(secret), Buffer.of(byte)])),
        `byte ${byte}`,
      ).toHaveLength(1);
    }
  }
});

test.each([
  ['npm_{{alnum:36}}', 'npm-token'],
  ['rubygems_{{hex:48}}', 'rubygems-api-key'],
  ['tvly-{{alnum:32}}', 'tavily-api-key'],
  ['bkua_{{hex:40}}', 'buildkite-api-token'],
  ['figd_{{alnum:40}}', 'figma-token'],
])('%s is found where its first letter ends an escape', async (template, rule) => {
  const secret = fillTemplate(template, seededRandom(2));
  for (const opening of ['C:\\', 'a\\n\\"b\\', 'C:\\\\', '%41%5C']) {
    const [finding, ...others] = await scanner.scan(`${opening}${secret} and so on`);
    expect([finding?.rule, finding?.start, others], opening).toEqual([rule, opening.length, []]);
  }
  expect(await rulesIn(`a\\"\n${secret.slice(1)} and so on`)).toEqual([]);
});

test('a token is found where its first letters end a numeric escape', async () => {
  for (const opening of ['%', '%4', '\\x', '\\u004'])
    expect(await rulesIn(`a\\n ${opening}${fillTemplate('CCIPAT_{{alnum:22}}_{{hex:40}}')} \\n`), opening).toEqual([
      'circleci-token',
    ]);
});

test('a token without a prefix is found at each alignment', async () => {
  const key = fillTemplate('sk_{{hex:48}}', seededRandom(3));
  for (let indent = 0; indent < 100; indent++)
    expect(await rulesIn(`${' '.repeat(indent)}${key} `), `${indent}`).toEqual(['elevenlabs-api-key']);
});

test('text between binary data is found inside base64 media, at each alignment', async () => {
  for (let seed = 0; seed < 1500; seed++) {
    const noise = (length) => Buffer.from(fillTemplate(`{{hex:${length * 2}}}`, seededRandom(seed + length)), 'hex');
    const media = Buffer.concat([noise(300 + (seed % 3)), Buffer.from(token), noise(200)]);
    expect(await rulesIn(`data:image/png;base64,${media.toString('base64')}`)).toEqual(['github-pat']);
  }
});

test.each([
  [76, '\r\n'],
  [64, '\n'],
  [17, '\n'],
  [16, '\r\n'],
  [30, '\n\n'],
])('a short text is found inside media in lines of %i, wherever a break falls', async (width, lineEnd) => {
  for (let before = 300; before < 300 + 3 * width; before++) {
    const noise = Buffer.from(fillTemplate(`{{hex:${before * 2}}}`, seededRandom(before)), 'hex');
    const media = Buffer.concat([noise, Buffer.from('\xff  412-31-5512  \xff', 'latin1'), noise]).toString('base64');
    const wrapped = media.replace(new RegExp(`.{${width}}`, 'g'), `$&${lineEnd}`);
    expect(await rulesIn(wrapped), `${before}`).toEqual(['us-ssn']);
  }
});

test('a value in base64 is found before other data in base64', async () => {
  const assigned = btoa(fillTemplate('API_KEY={{alnum:34}}', seededRandom(8)));
  for (const opening of ['\0Z', 'Z-', '~~~'])
    expect(await rulesIn(`${assigned} ${btoa(opening + '\x80'.repeat(30))}`), opening).toContain('assigned-token');
});

test('a verdict depends neither on window edges nor on the cache', async () => {
  const filler = JSON.stringify(
    Array.from({ length: 12_000 }, (_, index) => ({ role: 'user', text: `line ${index} of an ordinary talk` })),
  );
  const nearFirstCut = fc.integer({ min: AT_BRACES.least - 150, max: AT_BRACES.least + 20 });
  const places = fc.oneof(
    fc.nat(filler.length),
    nearFirstCut,
    fc.nat(11_000).map((turn) => filler.indexOf('"}', turn * 50) - 20),
  );
  await fc.assert(
    fc.asyncProperty(places, fc.constantFrom([], ['base64'], ['percent'], ['gzip', 'base64']), async (at, names) => {
      const body = `${filler.slice(0, at)} ${pack(token, names)} ${filler.slice(at)}`;
      for (const remember of [false, true, true]) expect(await rulesIn(body, { remember })).toEqual(['github-pat']);
      expect(await rulesIn(filler, { remember: true })).toEqual([]);
    }),
    { seed: 2, numRuns: 60 },
  );
});

test('an archive is followed across chunks under any encoding and any escaping of that', async () => {
  const random = seededRandom(6);
  const missed = [];
  for (const encoding of Object.keys(ENCODINGS))
    for (const escaping of Object.keys(ESCAPES)) {
      const packed = pack(fillTemplate(`{{alnum:6000}} ${token}`, random), ['gzip', encoding, escaping]);
      if (!(await rulesIn(packed)).includes('github-pat')) missed.push(`${encoding} in ${escaping}`);
    }
  expect(missed).toEqual([]);
});

test('a long token is found across a cut in text that has no structure', async () => {
  const filler = 'an ordinary line\n'.repeat(10_000);
  const jwt = fillTemplate('eyJhbGciOiJIUzI1NiJ9.eyJ{{base64url:9000}}.{{base64url:43}}', seededRandom(7));
  for (const at of [MOST - 9000, MOST - 4000, MOST - 2, MOST])
    expect(await rulesIn(`${filler.slice(0, at)} ${jwt} ${filler.slice(at)}`)).toEqual(['jwt']);
  expect(await rulesIn(filler)).toEqual([]);
});

test.each([
  ['HTML decimal', 'JSON escapes', 'JSON escapes', 'URL component'],
  ['JSON escapes', 'zero-width characters', 'hex escapes', 'JSON string'],
  ['hex escapes', 'hex escapes', 'URL component', 'percent'],
  ['base32', 'xxd', 'JSON string', 'xxd'],
  ['gzip', 'hex', 'HTML hex', 'HTML hex'],
  ['zlib', 'upper-case hex', 'decimal bytes', 'base64'],
  ['zlib', 'upper-case hex', 'JSON escapes', 'hex escapes'],
])('a token is found in %s, %s, %s and %s, whose edges run into each other', async (...names) => {
  expect(await rulesIn(pack(`key = ${token}\n`, names))).toContain('github-pat');
});

test('a short value is found in lower-case base32, which may then have no digit', async () => {
  const encoded = pack('412-31-5512', ['lower-case base32']).toString();
  expect(encoded).toMatch(/^[a-z]+$/);
  expect(await rulesIn(`id: ${encoded} `)).toEqual(['us-ssn']);
});

test('a long token is found in a dump whose text column holds the brace of a cut', async () => {
  const jwt = fillTemplate('eyJhbGciOiJIUzI1NiJ9.eyJ{{base64url:300}}.{{base64url:43}}', seededRandom(7));
  expect(
    await rulesIn(pack(`${'line '.repeat(AT_BRACES.least / 20)}{} ${jwt}${' line'.repeat(900)}`, ['xxd'])),
  ).toEqual(['jwt']);
});

test('a list that a cut would halve is found whole, and one that is too short passes', async () => {
  const record = (email) => ({ email, note: 'a few ordinary words '.repeat(14) });
  const people = Array.from({ length: 10 }, (_, index) => record(`maria.silva${index}@mailbox.org`));
  for (let before = 0; before < AT_BRACES.least / 280; before += 4) {
    const body = (listed) =>
      JSON.stringify([...Array(before).fill(record('')), ...listed, ...Array(150).fill(record(''))]);
    for (const remember of [false, true]) {
      expect(await rulesIn(body(people), { remember })).toEqual(Array(10).fill('email-list'));
      expect(await rulesIn(body(people.slice(1)), { remember })).toEqual([]);
    }
  }
});

test('an export of wide records is a list, unless its addresses are made up or too few', async () => {
  const note = 'a few ordinary words '.repeat(70);
  const people = (count, domain) =>
    Array.from({ length: count }, (_, id) => ({ id, email: `maria${id}@${domain}`, note }));
  for (const remember of [false, true]) {
    const found = (records) => rulesIn(JSON.stringify(records), { remember });
    expect(await found(people(30, 'mailbox.org'))).toEqual(Array(30).fill('email-list'));
    expect(await found(people(9, 'mailbox.org'))).toEqual([]);
    expect(await found(people(30, 'example.org'))).toEqual([]);
  }
});

test("a customer's owner is no credit, while a package's owners are", async () => {
  const count = async (make) =>
    (await rulesIn(JSON.stringify(Array.from({ length: 12 }, (_, id) => make(`maria${id}@mailbox.org`))))).length;
  expect(await count((email) => ({ owner: 'Sales', email }))).toBe(12);
  expect(await count((email) => ({ owner: { id: 7 }, email }))).toBe(12);
  expect(await count((email) => ({ owner: email }))).toBe(0);
  expect(await count((email) => ({ owner: { name: 'Maria', email } }))).toBe(0);
  expect(await count((email) => ({ owners: [{ name: 'Ana' }, { email }] }))).toBe(0);
});

test("an address in a wide record's notes does not end the list", async () => {
  const note = `write to help@shop.org. ${'a few ordinary words '.repeat(70)}`;
  const people = Array.from({ length: 12 }, (_, id) => ({ email: `maria${id}@mailbox.org`, note }));
  expect(await rulesIn(JSON.stringify(people))).toContain('email-list');
});

test('masking reaches the end of a text of any length', () => {
  const filler = 'an ordinary line\n'.repeat(300_000);
  expect(scanner.mask(`${filler}${token}`).slice(filler.length - 5)).toBe('line\n***');
});

test('any bytes can be unescaped, and offsets map back in order', () => {
  const fragments = fc.constantFrom(
    '\\',
    '%',
    '&',
    '#',
    ';',
    'u00',
    'x',
    '5c',
    '25',
    '41',
    'amp',
    'n',
    '\u200b',
    '"',
    'é',
    '\uff21',
  );
  fc.assert(
    fc.property(fc.array(fragments, { maxLength: 40 }), (parts) => {
      const raw = Buffer.from(parts.join(''));
      const plain = new Unescaped(raw);
      const offsets = Array.from({ length: plain.text.length + 1 }, (_, at) => plain.originalOffset(at));
      expect(offsets).toEqual(offsets.toSorted((a, b) => a - b));
      expect(offsets.at(-1)).toBe(raw.length);
    }),
    { seed: 3, numRuns: 3000 },
  );
});

test('escaped characters come out as UTF-8, and a pair of surrogates as one', () => {
  const plain = fc.string({ unit: fc.constantFrom('a', ' ', 'é', 'ж', '\u07ff', '\u0800', '語', '😀', '\u{10fffd}') });
  const ascii = (text) => text.replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
  fc.assert(
    fc.property(plain, (text) => {
      expect(new Unescaped(Buffer.from(ascii(text))).text.toString()).toBe(text);
    }),
    { seed: 4 },
  );
});

test('a token in tag characters is found in JSON that escapes them', async () => {
  const tagged = (text) => `{"note": "${eachCharacter(text, (code) => `\\udb40\\udc${code.toString(16)}`)}"}`;
  expect(await scanner.scan(tagged(token))).toMatchObject([{ rule: 'github-pat', start: 10, end: 10 + 12 * 40 }]);
  expect(await rulesIn(tagged('nothing of interest stands in this line'))).toEqual([]);
});

test('a token without a prefix is found on the line before or after wrapped base64', async () => {
  const key = fillTemplate('sk_{{hex:48}}', seededRandom(3));
  const media = fillTemplate('{{base64:76}}\n'.repeat(20), seededRandom(3));
  expect(await rulesIn(`${media}${key}\n${media}`)).toEqual(['elevenlabs-api-key']);
  expect(await rulesIn(media + media)).toEqual([]);
});

test.each(['\x1b', '\\u001b', '\\033', '\\x1B'])(
  'colours that %j opens hide no value, and are no part of it',
  async (opener) => {
    const key = fillTemplate('key-{{hex:32}}', seededRandom(4));
    const coloured = (text) => `${opener}[38;5;196m${opener}[K${text}${opener}[m`;
    const [{ start, end }] = await scanner.scan(coloured(key));
    expect(coloured(key).slice(start, end)).toBe(key);
    expect(await rulesIn(coloured('key') + key.slice(3))).toEqual(['mailgun-legacy-api-key']);
    expect(await rulesIn(`${opener}[4539148803436467 m`)).toEqual(['payment-card']);
    expect(await rulesIn(coloured('nothing of interest'))).toEqual([]);
  },
);

test.each([
  ['default', []],
  ['SMTP', ['base64url']],
])('a key is found wherever a mail in quoted-printable breaks it, under the %s policy', async (policy, outer) => {
  const mails = tool(`python3 -c "
import email.message, email.policy, json, sys
def mail(text):
    message = email.message.EmailMessage(email.policy.${policy})
    message.set_content(text, cte='quoted-printable')
    return message.as_string()
print(json.dumps([mail(text) for text in json.load(sys.stdin)]))"`);
  const written = (value) =>
    JSON.parse(mails(JSON.stringify(Array.from({ length: 80 }, (_, at) => `${'.'.repeat(at)} é KEY=${value} bye`))));
  for (const mail of written(fillTemplate('key-{{hex:32}}', seededRandom(4))))
    expect(await rulesIn(pack(mail, outer)), mail).toEqual(['mailgun-legacy-api-key']);
  for (const mail of written('nothing-of-interest-stands-in-this-line'))
    expect(await rulesIn(pack(mail, outer))).toEqual([]);
});

test('an underlined heading before empty lines is no nested mail', async () => {
  expect(await rulesIn(`${'='.repeat(60)}${'\r\n'.repeat(12)}A chapter with some words in it`)).toEqual([]);
});

test('neither a finding nor masked text holds the value', async () => {
  for (const names of [[], ['base64'], ['percent'], ['gzip', 'hex']]) {
    const text = `before ${pack(token, names)} after`;
    expect(JSON.stringify(await scanner.scan(text))).not.toContain(token.slice(4, 12));
    expect(await rulesIn(scanner.mask(text))).toEqual([]);
    expect(scanner.mask(text)).toMatch(/^before .{0,8}\*\*\*/);
  }
});

test('a seed phrase is found wherever it lies, however its words are set apart', async () => {
  const random = seededRandom(8);
  const missed = [];
  for (let trial = 0; trial < 1500; trial++) {
    const entropy = Buffer.from(fillTemplate(`{{hex:${trial % 3 ? 32 : 64}}}`, random), 'hex');
    const words = entropyToMnemonic(entropy, wordlist).split(' ');
    const phrase = [
      words.join(' '),
      words.join('\n'),
      JSON.stringify(words, null, 2),
      words.map((word, at) => `${at + 1}. ${word}`).join('\n'),
    ][trial % 4];
    const text = `${'='.repeat(trial % 67)}${phrase}${trial % 5 ? ' = unlistedword' : ''}`;
    if (!(await rulesIn(text)).includes('seed-phrase')) missed.push(text);
  }
  expect(missed).toEqual([]);
});

test.each([' ', ', ', '","', 'X', '<br>', '<br/>'])(
  'with %j between its characters, a key of 20 is found at every offset, and a name passes',
  async (separator) => {
    const key = fillTemplate('AKIA{{base32:16}}', seededRandom(3));
    for (let offset = 0; offset < 120; offset++) {
      const text = (value) =>
        `${'some words. '.repeat(400).slice(0, offset + (offset % 7 ? 4200 : 0))}\n${[...value].join(separator)}`;
      expect(await rulesIn(text(key)), `at ${offset}`).toEqual(['aws-access-key-id']);
      expect(await rulesIn(text('a_name_of_some_length'))).toEqual([]);
    }
  },
);

test.each([2, 9, 1000])('a file of %i seed phrases is found, and the word list is not', async (count) => {
  const random = seededRandom(count);
  const phrase = () => entropyToMnemonic(Buffer.from(fillTemplate('{{hex:32}}', random), 'hex'), wordlist);
  expect(await rulesIn(Array.from({ length: count }, phrase).join('\n'))).toContain('seed-phrase');
  expect(await rulesIn(`${phrase()}\n`.repeat(count))).toContain('seed-phrase');
  expect(await rulesIn(`${wordlist.join('\n')}\n${phrase()}`)).toContain('seed-phrase');
  expect(await rulesIn(`word list\n${wordlist.slice(0, count * 10).join('\n')}`)).toEqual([]);
});

test.each(['base64', 'base64url', 'lower-case base32', 'hex', 'hex with colons', 'binary digits', 'UTF-16BE'])(
  'in %s, a key is found though the lines around it decode too',
  async (name) => {
    const key = fillTemplate('key-{{hex:32}}', seededRandom(4));
    const neighbours = ['', 'a', 'de', '55', 'bidl', 'ing', '48 Safari', 'ZGVm', 'mfra'];
    for (const word of neighbours)
      for (const [before, after] of [
        [`${word}\n\n`, ''],
        ['', `\n\n${word} `],
        ['x = "', `", \n${word}.`],
      ]) {
        const text = (value) => Buffer.concat([Buffer.from(before), pack(value, [name]), Buffer.from(after)]);
        expect(await rulesIn(text(key)), before + after).toContain('mailgun-legacy-api-key');
        expect(await rulesIn(text('nothing of interest stands in a line'))).toEqual([]);
      }
  },
);

test('the last character of big-endian UTF-16 counts, after a byte-order mark too', async () => {
  const key = fillTemplate('AKIA{{base32:16}}', seededRandom(3));
  expect(await rulesIn(Buffer.from(`\ufeff${key}`, 'utf16le').swap16())).toContain('aws-access-key-id');
});

test("a dump's short last line counts, whatever follows the dump", async () => {
  const dump = pack(fillTemplate('the line with AKIA{{base32:16}}', seededRandom(3)), ['od -b']);
  expect(await rulesIn(`${dump}Done.`)).toContain('aws-access-key-id');
});

test('text that begins before a slash in base64 is read from its start', async () => {
  const url = fillTemplate('jdbc:postgresql://db.example.com/main?user=app&password={{alnum:20}}', seededRandom(5));
  const encoded = pack(url, ['base64 after one byte']).toString();
  expect(encoded.slice(0, 64)).toContain('/');
  expect(await rulesIn(encoded)).toContain('jdbc-password');
});

test.each(['sk-proj-{{base64url:156}}', 'EAA{{alnum:190}}', 'AQVN{{base64url:36}}'])(
  'each of a list of %s is found, though together they look like base64',
  async (template) => {
    const random = seededRandom(9);
    const keys = Array.from({ length: 20 }, () => fillTemplate(template, random));
    expect(await rulesIn(keys.join('\n'))).toHaveLength(20);
  },
);

const eachCharacter = (text, write) => text.replace(/./gs, (character) => write(character.charCodeAt(0)));

test.each([
  ['UTF-8', (text) => text],
  ['JSON', (text) => JSON.stringify({ data: text })],
  ['ASCII JSON', (text) => eachCharacter(text, (code) => `\\u${code.toString(16).padStart(4, '0')}`)],
  ['HTML', (text) => eachCharacter(text, (code) => `&#${code};`)],
  ['a URL', encodeURIComponent],
])('gzip as a binary string in %s is opened', async (_name, write) => {
  const noise = fillTemplate('{{alnum:9000}}', seededRandom(6));
  const binary = (text) => write(pack(text, ['gzip']).toString('latin1'));
  expect(await rulesIn(binary(`${noise} ${token}`))).toEqual(['github-pat']);
  expect(await rulesIn(binary(noise))).toEqual([]);
});

test('binary data that begins like a binary string is not decoded to its end', () => {
  const chunk = Buffer.from('78c29c41ff4242', 'hex');
  expect(escapedBytesAt(chunk, 0).reader()(chunk)).toEqual({ bytes: Buffer.from('789c41', 'hex'), used: 4 });
});

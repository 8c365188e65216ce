import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { builtIn } from '../src/config/built-in.js';
import { fillTemplate, seededRandom } from '../src/config/templates.js';
import { packageFile } from '../src/package-files.js';
import { Scanner } from '../src/scan/scanner.js';

const entries = ['rules/secrets', 'rules/pii'].flatMap((folder) =>
  fs
    .readdirSync(packageFile(folder))
    .flatMap((name) => parse(fs.readFileSync(packageFile(`${folder}/${name}`), 'utf8'))),
);
const scanner = new Scanner({ rules: builtIn().rules });
const rulesIn = async (text) => (await scanner.scan(text)).map(({ rule }) => rule);
const filled = (templates) =>
  templates.flatMap((template) => [1, 2, 3, 4, 5].map((seed) => fillTemplate(template, seededRandom(seed))));

test('there are 200 or more credential formats, each under an id of its own', () => {
  expect(entries.filter(({ kind }) => kind !== 'personal').length).toBeGreaterThanOrEqual(200);
  expect(new Set(entries.map(({ id }) => id)).size).toBe(entries.length);
});

test.each([
  'set -gx NAME VALUE',
  'ENV NAME VALUE',
  '- name: NAME\n  value: VALUE',
  '11\t- name: NAME\r\n12\t  value: "VALUE"',
  '+ - name: NAME\n+   value: VALUE',
  '{"Name":"NAME","Value":"VALUE"}',
  '{\n  "name": "NAME",\n  "value": "VALUE"\n}',
  'variable "NAME" {\n  default = "VALUE"\n}',
  '<add key="NAME" value="VALUE" />',
  '<key>NAME</key>\n<string>VALUE</string>',
  'const NAME: &str = "VALUE";',
  'os.getenv("NAME", "VALUE")',
  'NAME ?= VALUE',
  '| NAME | VALUE |',
  '**NAME:** `VALUE`',
  'the NAME is VALUE and',
  'gh secret set NAME --body VALUE',
])('a key is known by its name in %j, where a reference passes', async (form) => {
  for (const [name, template, rule] of [
    ['AWS_SECRET_ACCESS_KEY', '{{alnum:20}}/{{alnum:19}}', 'aws-secret-access-key'],
    ['DD_API_KEY', '7c{{hex:30}}', 'datadog-api-key'],
    ['BILLING_API_KEY', 'Zk{{alnum:30}}', 'assigned-token'],
    ['DB_PASSWORD', 'Wm{{alnum:12}}3v', 'assigned-password'],
  ]) {
    const written = (value) => form.replace('NAME', name).replace('VALUE', value);
    const value = fillTemplate(template, seededRandom(1));
    const found = (await scanner.scan(written(value))).find((finding) => finding.rule === rule);
    expect(found && written(value).slice(found.start, found.end), rule).toBe(value);
    expect(await rulesIn(written('settingFromTheEnvironment'))).toEqual([]);
  }
});

describe.each(entries)('$id', ({ id, examples, nearMisses }) => {
  test('finds its examples: alone, in JSON, in a form, in base64 and in colour', async () => {
    expect(examples.length).toBeGreaterThan(0);
    for (const example of filled(examples)) {
      const forms = [
        example,
        JSON.stringify({ text: `before\n${example}\nafter` }),
        String(new URLSearchParams({ note: example })),
        Buffer.from(example).toString('base64'),
        `\x1b[1;32m${example}\x1b[0m`,
      ];
      for (const form of forms) expect(await rulesIn(form), form).not.toEqual([]);
      expect(await rulesIn(example), example).toContain(id);
    }
  });

  test('passes its near misses', async () => {
    expect(nearMisses.length).toBeGreaterThan(0);
    for (const nearMiss of filled(nearMisses)) expect(await rulesIn(nearMiss), nearMiss).not.toContain(id);
  });
});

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

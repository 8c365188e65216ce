import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Keywords } from '../../src/scan/text/keywords.js';
import { Pattern } from '../../src/scan/text/pattern.js';
import { Kind, Text } from '../../src/scan/text/text.js';

const MEMBERS = {
  alnum: /[A-Za-z0-9]/,
  letter: /[A-Za-z]/,
  digit: /\d/,
  encoded: /[\w+/\r\n-]/,
  number: /[0-9A-Z +()./-]/,
  list: /[0-9a-fA-FxXo\s,:;.|'"=_/$+#*~-]/,
};
const anyByte = fc.nat(255).map((byte) => String.fromCharCode(byte));
const runs = fc.array(fc.tuple(fc.oneof(anyByte, fc.constantFrom(...'aZ7 -')), fc.integer({ min: 1, max: 70 })));

test('the runs and counts of each kind of byte are those that a pattern finds', () => {
  fc.assert(
    fc.property(runs, fc.nat(), (parts, place) => {
      const written = parts.map(([character, times]) => character.repeat(times)).join('');
      const text = new Text(Buffer.from(written, 'latin1'));
      const at = place % (written.length + 1);
      for (const [kind, { source }] of Object.entries(MEMBERS)) {
        const leading = (part) => new RegExp(`^${source}*`).exec(part)[0].length;
        expect(text.runEnd(Kind[kind], at)).toBe(at + leading(written.slice(at)));
        expect(text.runStart(Kind[kind], at)).toBe(at - leading([...written.slice(0, at)].reverse().join('')));
        expect(text.count(Kind[kind], at, written.length)).toBe(written.slice(at).split(new RegExp(source)).length - 1);
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('each literal is found once wherever it stands, in any letter case', () => {
  const unit = fc.constantFrom(...'abAB_é');
  const literals = fc.array(fc.string({ unit, minLength: 3, maxLength: 16, size: 'max' }), { maxLength: 12 });
  fc.assert(
    fc.property(literals, fc.array(fc.oneof(fc.nat(11), fc.string({ unit }))), (words, parts) => {
      const written = parts.map((part) => (typeof part === 'number' ? (words[part] ?? '') : part)).join('');
      const keywords = new Keywords(words.map((word, target) => ({ literal: Buffer.from(word, 'latin1'), target })));
      const found = [];
      keywords.search(new Text(Buffer.from(written, 'latin1')), (target, at) => found.push(`${target} at ${at}`));
      const expected = words.flatMap((word, target) =>
        [...written.matchAll(new RegExp(`(?=${word})`, 'gi'))].map(({ index }) => `${target} at ${index}`),
      );
      expect(found.sort()).toEqual(expected.sort());
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('a pattern has the same span with and without a group round it', () => {
  const sources = fc.constantFrom('\\b\\d{3}\\b', '\\d+-a', '^1|a-', 'a*1');
  const texts = fc.string({ unit: fc.constantFrom(...'11a- '), maxLength: 30, size: 'max' });
  fc.assert(
    fc.property(sources, texts, fc.nat(30), (source, written, at) => {
      const [bare, grouped] = [source, `(${source})`].map((pattern) => new Pattern({ pattern }));
      const text = Buffer.from(written);
      for (const way of ['matchFrom', 'matchAt']) {
        const whole = grouped[way](text, at);
        expect(bare[way](text, at)).toEqual(whole && grouped.valueIn(text, whole));
      }
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('literals that fill a long text are all found', () => {
  const keywords = new Keywords(['aaa', 'aaaa'].map((word) => ({ literal: Buffer.from(word), target: word })));
  const counts = { aaa: 0, aaaa: 0 };
  keywords.search(new Text(Buffer.alloc(20_000, 'a')), (word) => counts[word]++);
  expect(counts).toEqual({ aaa: 19_998, aaaa: 19_997 });
});

import { expect, test } from 'vitest';
import { builtIn } from '../../src/config/built-in.js';
import { runsOver, startsWord } from '../../src/scan/text/pattern-shape.js';

test.each([
  ['acme_[a-z0-9_]{32}', false],
  ['acme_\\w{40,}(?:\\.\\w{20,})?', false],
  ['acme_\\w+', false],
  ['acme_(?:\\w+|-\\d)', false],
  ['acme_[0-9]+-[a-f0-9]{32}', false],
  ['acme_[a-z+*]{4}\\+\\*x', false],
  ['acme_\\w+\\.\\w{32}', true],
  ['acme_.*?key=\\w{32}', true],
  ['acme_[A-Z_]{3,}!', true],
  ['acme_(?:\\w\\w)+!', true],
  ['acme_[[:word:]]+!', true],
  ['acme_[^]*]+!', true],
  ['acme_\\Q(*[z-a]*\\E+!', true],
  ['acme_\\p{Ll}*\\x{5f}+!', true],
])('%s runs over its own literal: %s', (pattern, expected) => {
  expect(runsOver(pattern, ['acme_'])).toBe(expected);
});

test.each(['assigned-password', 'assigned-token', 'datadog-api-key'])('%s can be tried at each keyword', (id) => {
  const { pattern, starts } = builtIn().rules.find((rule) => rule.id === id);
  expect(runsOver(pattern, starts)).toBe(false);
});

test.each([
  ['\\bkey-\\w+', true],
  ['(?i)\\b(?:key|pin)[|(]\\|', true],
  ['\\bkey-\\w+|pin-\\w+', false],
  ['key-\\w+', false],
])('%s starts a word: %s', (pattern, expected) => {
  expect(startsWord(pattern)).toBe(expected);
});

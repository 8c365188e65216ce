// Which part of a secret is its own. The rest is shared with other keys, public keys or ordinary text.
import { looksRandom } from '../checks/randomness.js';

/** How many leading characters say only what kind of key this is. */
export function sharedPrefixLength(value: string): number {
  const shared =
    /^eyJ[\w-]+\.[\w-]+\./.exec(value) ??
    /^[a-z][a-z0-9+]*:\/\/.*[/=]/.exec(value) ??
    /^(?:(?:[A-Z]?[a-z]{1,14}|[A-Z]{1,10})\d{0,2}[-_.:/ ]+)+/.exec(value);
  return shared?.[0].length ?? 0;
}

/** Made of words and numbers, so that parts of it turn up in ordinary text. */
export function isWordy(value: string): boolean {
  if (/^[A-Za-z0-9]+$/.test(value) && /[a-z][A-Z]/.test(value) && looksRandom(value)) return false;
  const rest = value.replace(/[A-Z]?[a-z]{3,}|[A-Z]{4,}/g, (word) => (hasEnoughVowels(word) ? '' : word));
  return /^\d{0,12}$/.test(rest.replace(/[^A-Za-z0-9]|\b[A-Za-z]{1,2}\b/g, '')) && !/^[0-9a-f]{16,}$/i.test(value);
}

function hasEnoughVowels(word: string): boolean {
  const vowels = word.replace(/[^aeiouy]/gi, '').length;
  return vowels >= word.length / (word.length > 10 ? 3.3 : 6) && !/[^aeiouy]{5}/i.test(word);
}

// What a model sees in a secret's place: a fixed start, the kind of secret, and a keyed hash of its value.
export const PLACEHOLDER_START = 'OUTGATE_REDACTED_';

/** It never reaches into the next one, though that is made of the same characters as its kind. */
export const PLACEHOLDER = new RegExp(
  `${PLACEHOLDER_START}(?:(?!${PLACEHOLDER_START})[A-Z0-9_]){1,48}_[0-9a-f]{16}`,
  'g',
);
/** A hash of digits alone would pass for more of the kind. */
const UNFINISHED = new RegExp(`^${PLACEHOLDER_START}(?!.*_\\d{16})[A-Z0-9_]{0,49}(?:(?<=_)[0-9a-f]{0,15})?$`);
export const LONGEST_PLACEHOLDER = PLACEHOLDER_START.length + 65;

/** `kind` is a rule's id, which has at most 48 characters. */
export const writePlaceholder = (kind: string, fingerprint: string): string =>
  `${PLACEHOLDER_START}${kind.toUpperCase().replaceAll('-', '_')}_${fingerprint}`;

export const beginsPlaceholder = (text: string): boolean => PLACEHOLDER_START.startsWith(text) || UNFINISHED.test(text);

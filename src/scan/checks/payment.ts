// Payment cards and bank accounts. One random number in ten passes Luhn, so a checksum alone is never enough.

import { compact, passesLuhn, remainder } from './digits.js';

interface Issuer {
  readonly name: string;
  readonly prefix: RegExp;
  readonly lengths: readonly number[];
}

// Left out: 13-digit Visa, long withdrawn, and Maestro's catch-all ranges, which would admit most numbers.
const ISSUERS: readonly Issuer[] = [
  { name: 'Visa', prefix: /^4/, lengths: [16, 19] },
  { name: 'Mastercard', prefix: /^(?:5[1-5]|222[1-9]|22[3-9]|2[3-6]|27[01]|2720)/, lengths: [16] },
  { name: 'American Express', prefix: /^3[47]/, lengths: [15] },
  { name: 'Discover', prefix: /^(?:6011|64[4-9]|65)/, lengths: [16, 19] },
  { name: 'JCB', prefix: /^35(?:2[89]|[3-8])/, lengths: [16, 19] },
  { name: 'Diners Club', prefix: /^3(?:0[0-5]|095|[689])/, lengths: [14, 16] },
  { name: 'UnionPay', prefix: /^(?:62|81[0-6]|817[01])/, lengths: [16, 19] },
  { name: 'Elo', prefix: /^(?:504175|506699|5067[0-7]|509|636297|636368)/, lengths: [16] },
  { name: 'Hipercard', prefix: /^606282/, lengths: [16] },
  { name: 'Maestro', prefix: /^(?:5018|5020|5038|5893|6304|6759|676[1-3])/, lengths: [16, 19] },
  { name: 'Mir', prefix: /^220[0-4]/, lengths: [16, 19] },
  { name: 'RuPay', prefix: /^(?:508[5-9]|60[78])/, lengths: [16] },
  { name: 'Troy', prefix: /^9792/, lengths: [16] },
];

// Nineteen unbroken digits are far more often a snowflake id or a time in nanoseconds than a card.
const CARD_LAYOUT: RegExp = /^(?:\d{14,16}|\d{4}([ -])(?:\d{6}\1\d{4,5}|\d{4}\1\d{4}\1\d{2,4}|(?:\d{4}\1){3}\d{3}))$/;
const CARD_AND_SECURITY_CODE: RegExp = /^(?:\d{4} ){4}\d{3}$/;
const ROW_OF_CARDS: RegExp = /^\d{4}(?: \d{4}){3}(?:(?: \d{4}){4})+$/;

/** Floating-point code is full of 2^51, 2^52 and their neighbours, which have a card's prefix and length. */
function isNearPowerOfTwo(digits: string): boolean {
  const number: number = Number(digits);
  return digits.length <= 16 && Math.abs(number - 2 ** Math.round(Math.log2(number))) <= 16;
}

/** Products, sizes and Google Cloud Datastore's ids end in many zero bits; one card in 65,536 does. */
function isRoundInBinary(value: string): boolean {
  return /^\d+$/.test(value) && BigInt(value) % 65_536n === 0n;
}

/** Tables in fonts spell runs of few different digits. So do the networks' test numbers, but with a regular pattern. */
function isMonotonous(digits: string): boolean {
  return new Set(digits).size < 4 && !/0{8}|^[4-6].*(\d)\1{5}|^(\d{2,3})\2{3}/.test(digits);
}

function isCardNumber(digits: string): boolean {
  return (
    passesLuhn(digits) &&
    ISSUERS.some(({ prefix, lengths }: Issuer) => lengths.includes(digits.length) && prefix.test(digits)) &&
    !isNearPowerOfTwo(digits) &&
    !isMonotonous(digits)
  );
}

/** Lookup tables climb in small steps, or count up for a while; a few cards in a million do. */
function isRisingSeries(value: string): boolean {
  const groups: number[] = value.split(' ').map(Number);
  const steps: number[] = groups.slice(1).map((group: number, index: number) => group - groups[index]);
  const small: number[] = steps.filter((step: number) => step > 0 && step < 100);
  return small.includes(1) ? small.length >= 2 : small.length >= 3 && small.length === steps.length;
}

function holdsCardNumber(value: string): boolean {
  // Tables of numbers are full of candidates, and this is the cheapest test. It is of the first four groups, or of all.
  if (!passesLuhn(value.slice(0, 19)) && (value.length > 23 || !passesLuhn(value))) return false;
  const digits: string = compact(value);
  // A pattern cannot tell these two from a 19-digit card and from a row of a numeric table.
  if (CARD_AND_SECURITY_CODE.test(value) && isCardNumber(digits.slice(0, 16))) return true;
  if (ROW_OF_CARDS.test(value)) return digits.match(/\d{16}/g)?.every(isCardNumber) ?? false;
  return CARD_LAYOUT.test(value) && isCardNumber(digits);
}

function isPaymentCard(value: string): boolean {
  return holdsCardNumber(value) && !isRisingSeries(value) && !isRoundInBinary(value);
}

/** The ISO 13616 registry. The `iban` rule's pattern repeats it, to know where a grouped number ends. */
export const IBAN_COUNTRIES_BY_LENGTH: Readonly<Record<number, string>> = {
  15: 'NO',
  16: 'BE',
  18: 'DK FI FK FO GL NL SD',
  19: 'MK SI',
  20: 'AT BA EE KZ LT LU MN XK',
  21: 'CH HR LI LV',
  22: 'BG BH CR DE GB GE IE ME RS VA',
  23: 'AE GI IL IQ OM SO TL',
  24: 'AD CZ ES MD PK RO SA SE SK TN VG',
  25: 'LY PT ST',
  26: 'IS TR',
  27: 'BI DJ FR GR IT MC MR SM',
  28: 'AL AZ BY CY DO GT HN HU LB NI PL SV',
  29: 'BR EG PS QA UA',
  30: 'JO KW MU YE',
  31: 'MT SC',
  32: 'LC',
  33: 'RU',
};

const IBAN_LAYOUT: RegExp = /^[A-Z]{2}\d{2}(?:[0-9A-Z]+|(?: [0-9A-Z]{4})+(?: [0-9A-Z]{1,3})?)$/;
// Hexadecimal ids can start with these country codes, but real accounts there hold digits only.
const HEXADECIMAL_LOOKALIKE: RegExp = /^(?:AE|BA|BE|DE|EE)\d*[A-Z]/;

function isIban(value: string): boolean {
  const iban: string = compact(value);
  if (!IBAN_LAYOUT.test(value) || HEXADECIMAL_LOOKALIKE.test(iban)) return false;
  if (!IBAN_COUNTRIES_BY_LENGTH[iban.length]?.includes(iban.slice(0, 2))) return false;
  const rotated: string = iban.slice(4) + iban.slice(0, 4);
  const digits: string = rotated.replace(/[A-Z]/g, (letter: string) => String(Number.parseInt(letter, 36)));
  return remainder(digits, 97) === 1;
}

export const paymentChecks = {
  'payment-card': isPaymentCard,
  'card-digits': (value) => isCardNumber(compact(value)),
  iban: isIban,
} as const satisfies Record<string, (value: string) => boolean>;

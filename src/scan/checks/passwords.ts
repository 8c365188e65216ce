// Telling a password from what else follows the word.
import { entropy } from '../text/bytes.js';
import { looksRandom, MADE_UP } from './randomness.js';

const REFERENCE =
  /^\$[A-Za-z_{(]+[^a-z]*$|^\$[a-z_][a-zA-Z_]*$|\$[{(]|\{\{|#\{|<%|^[<{[%(].*[>}\]%)]s?$|^%[sdvq(]|^[*.x#_-]+$|\.\.\.|^OUTGATE_REDACTED_|^@\w+_(?:password|secret)@?$/i;
const STOCK_WORDS =
  /p[a@4][s$5]{2}w[o0]r?d|pass(?:[@_-]?w(?:or)?d|phrase)?|pwd|s[e3]cr[e3]t|token|change|replace|example|sample|placeholder|dummy|fake|mock|test(?:ing)?|default|redacted|hidden|postgres(?:ql)?|mysql|mongo(?:db)?|redis|rabbit(?:mq)?|minio|proxy|smtp|ldap|admin|root|guest|user(?:name)?|your|super|some|very|strong|secure|insecure|random|local(?:host)?|dev(?:elopment)?|prod(?:uction)?|here|this|todo|none|null|true|false|undefined|string|value|wrong|(?:in)?valid|correct|another|different|current|updated|original|reset|mismatch|complex|short|longenough|no(?:special|(?:upper|lower)case)|hello|world|qwerty|letmein|opensesame|hunter|foo|bar|baz|abc(?:def?)?|xyz|xxx+|key|api|app|new|old|the|not|my|me|db|it|in|to|is|a\b/gi;
const ONE_STOCK_WORD = new RegExp(`^(?:${STOCK_WORDS.source})$`, 'i');

const FILLED_IN = /[$#]\{[A-Za-z_][^}]*\}|\{\{.*\}\}|\$\([A-Za-z_]{2,}[ )]|^[<{[(].*[\]})>]$/;

/** What a generator draws from punctuation too often holds `&&`, `$(` or `%s`. Code seldom has digits amid letters. */
function isGeneratedPassword(value: string): boolean {
  const symbols = value.replace(/[^A-Za-z0-9]/g, '');
  const changes = value.match(/[A-Za-z](?=\d)|\d(?=[A-Za-z])|[A-Z]{2}[a-z]|[a-z][A-Z](?=[^a-z])/g)?.length ?? 0;
  const isDense = symbols.length >= value.length * 0.55 && changes >= Math.max(2, value.length / 20);
  return isDense && /^[!-~]{16,128}$/.test(value) && looksRandom(value) && !FILLED_IN.test(value);
}

/** True for what stands in a password's place without being one: a reference, a template, or stock words. */
export function isStandInText(value: string): boolean {
  if (REFERENCE.test(value)) return value.startsWith('OUTGATE_REDACTED_') || !isGeneratedPassword(value);
  // Tests of escaping put punctuation into a stock word.
  if (ONE_STOCK_WORD.test(value.replace(/[^A-Za-z0-9]/g, ''))) return true;
  const rest = value.replace(STOCK_WORDS, '').replace(/0?1?234?5?6?7?8?9?0?|123|[^A-Za-z0-9]/g, '');
  const mixed = /[A-Za-z]/.test(rest) && /\d/.test(rest) && /[A-Z]/.test(rest);
  return rest.length < 3 || (rest.length < 5 && value.length > rest.length * 2.5 && !mixed);
}

/** A cloud's token in a password's place can be of any length; its start tells enough, in bounded time. */
const LONGEST_JUDGED = 2048;

function isPassword(value: string): boolean {
  // As in `shop_db_password` and `YourClientSecret`.
  if (/^[a-z_-]{1,32}(?:password|secret)$/i.test(value)) return false;
  return value.length >= 6 && !isStandInText(value.slice(0, LONGEST_JUDGED));
}

const PATH_OR_LINK =
  /^(?:\.{0,2}\/[\w.-]+(?:\/|$)|~\/|[A-Za-z]:\\|[a-z+]+:\/\/|#\/[a-z]+\/|arn:|npm:|workspace:|projects\/|ENC[[(]|vault:|(?:\{[a-z]+\})?\$\w{1,8}\$)/;
const VERSION_OR_DATE = /^[\^~<>=v]*\d+\.\d+\.\d+|^\d{4}-\d\d-\d\d/;
/** What is no password, unless it is plainly generated. */
const SYNTAX = [
  // Operators and markup.
  /\|\||&&|[!=]==|\(\)|\[\]|[a-z]{3}=![01]$|<\/|%[sd]\b/,
  // Patterns.
  /\(\?|\[\^|[a0A]-[z9Z]|\\[sSdwfux]|\.\*\.|^\.\*/,
  // Names.
  /[a-z]{2}::[A-Z][A-Za-z]{2}|^(?:this|self)\.|^[A-Za-z]+\d(?:Secret|Key)(?:[A-Z]+[a-z]+)*$/,
  /^[a-z]{3,}[A-Z]\w+[a-z](?:Token|Password|Secret|Key)$|^[a-z]{3}\w*!\.[a-z]{2}|^#[a-z]+\d?(?:-[a-z]+)+$/,
  // Lists of options, rules or fields.
  /,\w{4,}=|^[a-z_]{4,}(?:\|[a-z_]{3}|=\d+$)|^(?:\w+:){3}/,
  // Translations call a label `password` too.
  /[^ -~]/,
];
const CALL = /(?:^[a-z_]{4}|\.[a-z_]{3})\w*\(\w+\)$|^[a-z_]{2,}\.[a-z_]{3,}\(.*\)$|^\)+[,;]/;
/** The digits in a name such as `base64Secret` do not make it a password. */
const ALGORITHM = /base(?:32|64)|sha-?(?:1|256|512)|utf-?8|md5|oauth2|x509|pkcs|aes-?(?:128|256)|\dArray/i;
const EXPRESSION =
  /^[&*@!$(-]*[A-Za-z_$][\w$]*(?:(?:\.|->|::|\?\.|#[a-z_]+\.)[A-Za-z_$]|[([<])|^[&*@!$]?[A-Za-z_]+\d{0,2}[,;)]*$|^[$_]\w+$|^\w+_\w+$/;
const WORDS =
  /^[A-Za-z]+\d{0,2}(?:[-_.:/, ]+(?:[A-Za-z]+\d{0,2}|\d{1,3}))*[.:?]?$|^[A-Z]+\d+[A-Z]{4,}$|^(?:[A-Z][a-z]{2,}\d{0,3}){6,}$/;
const SENTENCE =
  /\b(?:the|an?|is|be|to|of|or|and|for|not|must|at|in|with|password|characters?)\b|[,:] | [-+=?] |^ | $/i;

function kindsOfCharacter(value: string): number {
  return [/[a-z]/, /[A-Z]/, /\d/, /[^A-Za-z0-9_. -]/].filter((kind) => kind.test(value)).length;
}

/** After `password =` anything may follow, so the value itself must look chosen to be hard to guess. */
function isAssignedPassword(value: string): boolean {
  // Most of what follows `password =` in code is a variable's name.
  if (/^[a-z_.]+$/.test(value) && !looksRandom(value)) return false;
  if (value.length > LONGEST_JUDGED || !isPassword(value) || entropy(value) < 2.5) return false;
  if ([PATH_OR_LINK, VERSION_OR_DATE, CALL, MADE_UP, ALGORITHM].some((shape) => shape.test(value))) return false;
  if (isGeneratedPassword(value)) return true;
  if (SYNTAX.some((shape) => shape.test(value))) return false;
  const [kinds, hasDigit] = [kindsOfCharacter(value), /\d/.test(value)];
  if (value.includes(' ')) return hasDigit && kinds >= 3 && value.split(' ').length <= 5 && !SENTENCE.test(value);
  if (looksRandom(value) && (kinds >= 3 || /^[A-Za-z0-9]+$/.test(value))) return true;
  if (EXPRESSION.test(value) || WORDS.test(value)) return false;
  return (kinds >= 3 && (hasDigit || /[!@#$%^&*]./.test(value))) || (kinds === 2 && hasDigit && value.length >= 10);
}

function holdsBasicPassword(value: string): boolean {
  const password = /^[ -9;-~]*:(.*)$/.exec(Buffer.from(value, 'base64').toString('latin1'))?.[1];
  return password !== undefined && isAssignedPassword(password);
}

export const passwordChecks = {
  password: isPassword,
  'assigned-password': isAssignedPassword,
  'basic-credentials': holdsBasicPassword,
};

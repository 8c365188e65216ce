import { isStandInText } from '../../scan/checks/passwords.js';
import { isWordy } from '../../scan/known/distinctive.js';
import type { KnownValue } from '../../scan/types.js';
import { privateParts } from './private-keys.js';

/** One of the user's own secrets, and what is known of it. */
export interface Learned extends KnownValue {
  /** Where it may be presented as a credential, beside its issuer's hosts. */
  hosts: string[];
  /** The variable that holds it, if one does. */
  variable?: string;
  /** Nothing marks it as a secret; it counts only if a rule knows its shape. */
  unmarked?: boolean;
  /** Listed under `secrets:`. */
  declared?: boolean;
  hide?: boolean;
  /** It is part of a URL or a connection string. */
  inUrl?: boolean;
  /** It is the last segment of a URL, such as a webhook's. */
  inPath?: boolean;
}

const LEAST_LENGTH = 8;
const LONGEST = 16 * 1024;
const PATH = /^(?:~|\.{1,2})?\/[\w.@ -]*[a-z]{3}[\w.@ -]*(?:\/[\w.@ -]*)*$|^[A-Za-z]:\\|^[\w./-]+\.[a-z]{2,5}$/;
const UNLIKE_A_PATH = /^[A-Za-z0-9/]{32,}$|^\/(?=.*[A-Z].*[A-Z])[A-Za-z0-9]{15,}$/;
const CAPITALS_AND_MARKS = /^(?=.*[a-z])(?=.*[A-Z])(?=.*[!@#$%^&])[^\s:]+$/;
const KEYSTROKE = /^(?:ctrl|cmd|alt|shift)\+/i;
const ADDRESS = /^[\w.+-]+@[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}$|^[\d.]+(?::\d+)?$|^[a-z0-9.-]+\.[a-z]{2,}:\d+$/;

/** False for values that would stop ordinary text: words, templates, paths, numbers and settings. */
export function isWorthWatching(value: string): boolean {
  if (value.length < LEAST_LENGTH || value.length > LONGEST || isStandInText(value)) return false;
  if (/^\d+$/.test(value)) return value.length >= 14;
  if (KEYSTROKE.test(value)) return false;
  if (ADDRESS.test(value) || /^[[{].*".*[\]}]$/s.test(value) || new Set(value).size < 5) return false;
  // Base64 can begin with a slash too.
  if (PATH.test(value) && (!UNLIKE_A_PATH.test(value) || isWordy(value))) return false;
  if (!isWordy(value) || CAPITALS_AND_MARKS.test(value)) return true;
  // One or two plain words are a name or a setting; a passphrase is longer, or has digits or marks.
  const words = value.match(/[A-Z]?[a-z]+|[A-Z]+/g) ?? [];
  return (
    (words.length >= 3 && value.length >= 20) ||
    value.length >= 24 ||
    (/\d/.test(value) && (value.length >= 12 || /[^\w.-]/.test(value)))
  );
}

/** The secrets inside a value: a URL's password or token, a key's private part, or the value itself. */
export function secretsWithin(text: string): string[] {
  const value = text.trim();
  if (value.includes('PRIVATE KEY')) return privateParts(value);
  const url = /^[a-z][\w+:.-]*:\/\//i.test(value) ? URL.parse(value.replace(/^jdbc:/, '')) : undefined;
  if (url === undefined) {
    const fields = [...value.matchAll(/;\s*(?:password|pwd|\w+key)=([^;]+)/gi)].map(([, field]) => field);
    return (fields.length > 0 ? fields : [value.replace(/^(?:Bearer|Basic|token) /i, '')]).filter(isWorthWatching);
  }
  const password = /^[^/]*\/\/[^:/@]*:(.*)@/.exec(value)?.[1];
  const marked = [...(url?.searchParams ?? [])].flatMap(([key, parameter]) =>
    /key|token|secret|sig|pass/i.test(key) ? [parameter] : [],
  );
  const isRandom = (part: string): boolean => part.length >= 20 && !isWordy(part) && !part.includes('.');
  const random = [url?.username ?? '', url?.pathname.split('/').at(-1) ?? ''].filter(isRandom);
  return [...(password ? [unescapeUrl(password)] : []), ...marked, ...random].filter(isWorthWatching);
}

export function unescapeUrl(text: string): string {
  return new URLSearchParams(`text=${text.replace(/[+&]/g, encodeURIComponent)}`).get('text') ?? text;
}

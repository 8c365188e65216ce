/** A rule as the scanner runs it. docs/rules.md describes each field. */
export interface Rule {
  id: string;
  name: string;
  kind: 'secret' | 'personal';
  /** The file that the rule came from, which groups one issuer's credentials. */
  provider: string;
  pattern: string;
  starts?: string[];
  contains?: string[];
  within?: 'numbers' | 'addresses' | 'logins' | 'tokens' | 'words';
  check?: string;
  minEntropy?: number;
  unless?: string;
  unlessAfter?: string;
  unlessFile?: string;
  list?: number;
  sample?: string;
  fallback?: boolean;
  hosts: string[];
  variables?: string[];
  places: string[];
  endpoints?: string;
  keepsPlaces?: boolean;
  followRefresh?: boolean;
  action: 'block' | 'log';
}

/** One of the user's own secrets. */
export interface KnownValue {
  value: string;
  /** Where it came from, such as "SESSION_SECRET in .env". */
  label: string;
  /** Parts of it do not count. */
  wholeOnly?: boolean;
}

export interface Span {
  start: number;
  end: number;
}

/** What a detector reports. It holds the value, so it never leaves the scanner. */
export interface Match extends Span {
  rule: Rule | KnownValue;
  value: string;
  /** Outermost first. */
  encodings: string[];
  /** For a known value: the characters of it that this match gives away. */
  covers?: Span;
  /** Too short to count alone. */
  piece?: boolean;
}

/** What the scanner reports; safe to show. The span is in the bytes that were handed in. */
export interface Finding extends Span {
  rule: string;
  name: string;
  kind: Rule['kind'] | 'uninspectable';
  /** The way in through containers, outermost first. */
  path: string[];
  /** The line in the innermost file, where it was asked for. */
  line?: number;
  encodings: string[];
  /** It lies in a container, and the span is the outermost container's. */
  packed?: boolean;
  mask: string;
  fingerprint: string;
  sample?: boolean;
  known?: { covers: Span; length: number; piece: boolean };
}

export const KNOWN_SECRET = 'known-secret';
export const UNINSPECTABLE = 'uninspectable';

/** The content cannot be read, so it cannot be let through. */
export class Uninspectable extends Error {}

/** A stated limit was passed; the rest of the input is not looked at. */
export class OverLimit extends Uninspectable {}

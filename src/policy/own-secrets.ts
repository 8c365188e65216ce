// The user's own secrets: what the scanner watches for, where each may go, and which are pinned as the user's credentials.
import type { Learned } from '../config/secrets/learned.js';
import type { Settings } from '../config/settings.js';
import type { Scanner } from '../scan/scanner.js';
import type { KnownValue, Rule } from '../scan/types.js';
import { hasIssuer, isAllowedByName, isIssuer, issuersOf, mayReceive } from './issuers.js';
import { rulesNamedBy, stemOf } from './variable-names.js';

export interface OwnSecret extends Learned {
  /** The rules that know its shape. */
  rules: Rule[];
  /** The rules that its variable's name points to. */
  namedRules: Rule[];
}

export interface Seen extends KnownValue {
  /** The rule that found it, if the value keeps that rule's places. */
  rule?: Rule;
}

const MOST_SEEN = 5000;

/** The rules that say where it goes. A shape that names an issuer says more than a variable's name. */
export const issuerRules = ({ rules, namedRules }: OwnSecret): Rule[] =>
  rules.some(hasIssuer) ? rules.filter(hasIssuer) : namedRules;

export class OwnSecrets {
  private readonly learned = new Map<string, KnownValue>();
  private readonly unsorted: { secret: Learned; pin: boolean }[] = [];
  private readonly byFingerprint = new Map<string, OwnSecret>();
  /** Values that were redacted; they are watched wherever they turn up next. */
  private readonly seen = new Map<string, KnownValue>();
  private readonly seenAs = new Map<string, Rule>();
  /** Each pinned credential's fingerprint, with the rule that knows it. */
  private readonly pins = new Map<string, Rule | undefined>();

  constructor(
    private readonly scanner: Scanner,
    private readonly settings: () => Settings,
  ) {}

  get size(): number {
    return this.learned.size;
  }

  all(): OwnSecret[] {
    this.sortOut();
    return [...this.byFingerprint.values()];
  }

  get(fingerprint: string): OwnSecret | undefined {
    this.sortOut();
    return this.byFingerprint.get(fingerprint);
  }

  /** Values are only ever added: a key that was rotated out of a file may still work. */
  learn(secrets: Learned[], pin: boolean): void {
    this.learnLazily(secrets, pin);
    this.sortOut();
  }

  /** Watches for them at once. Finding their kinds and hosts compiles patterns, so it waits until one is asked about. */
  learnLazily(secrets: Learned[], pin: boolean): void {
    const before = this.learned.size;
    for (const secret of secrets) {
      const { value, label, unmarked } = secret;
      if (unmarked && this.shapesOf(value).length === 0) continue;
      this.unsorted.push({ secret, pin });
      // Of a value that is in several places, the first names it.
      if (!this.learned.has(value)) this.learned.set(value, { value, label });
    }
    if (this.learned.size > before) this.publish();
  }

  /** Returns whether any was new. */
  watch(values: Seen[]): boolean {
    const fresh = values.filter(({ value }) => value.length >= 8 && !this.seen.has(value) && !this.learned.has(value));
    if (fresh.length === 0 || this.seen.size >= MOST_SEEN) return false;
    for (const { rule, ...known } of fresh) {
      this.seen.set(known.value, { ...known, wholeOnly: true });
      if (rule) this.seenAs.set(this.scanner.fingerprint(known.value), rule);
    }
    this.publish();
    return true;
  }

  /** The rules whose places hold for a watched value. */
  rulesOf(fingerprint: string): Rule[] {
    const seenAs = this.seenAs.get(fingerprint);
    return this.get(fingerprint)?.rules ?? (seenAs ? [seenAs] : []);
  }

  pin(fingerprint: string, rule: Rule | undefined): void {
    this.pins.set(fingerprint, rule ?? this.pins.get(fingerprint));
  }

  isPinned(fingerprint: string): boolean {
    this.sortOut();
    return this.pins.has(fingerprint);
  }

  /** The kinds of credential that are pinned for a host; `undefined` stands for one of no known shape. */
  pinnedAt(host: string): (Rule | undefined)[] {
    this.sortOut();
    return [...this.pins].flatMap(([fingerprint, rule]) => {
      const own = this.get(fingerprint);
      return (rule && isIssuer(rule, host, this.settings())) || (own && this.belongsAt(own, host)) ? [rule] : [];
    });
  }

  /** The hosts that its file, its variable or the policy gives it, whatever its shape. */
  belongsAt(secret: OwnSecret, host: string): boolean {
    const hosts = [...secret.hosts, ...secret.namedRules.flatMap(issuersOf)];
    return mayReceive(hosts, host, this.settings()) || this.isNamedAfter(secret, host);
  }

  /** ACME_API_KEY may go to api.acme.com, if the user's policy has that very host. */
  private isNamedAfter({ variable, rules, hosts }: OwnSecret, host: string): boolean {
    const stem = stemOf(variable) ?? '';
    if (stem.length < 3 || stem === 'api' || hosts.length > 0 || rules.some(hasIssuer)) return false;
    return host.split('.').slice(0, -1).includes(stem) && isAllowedByName(host, this.settings());
  }

  private shapesOf(value: string): { rule: Rule; fingerprint: string }[] {
    return this.scanner.ruleMatches(value).filter(({ rule }) => rule.kind === 'secret');
  }

  private sortOut(): void {
    for (const { secret, pin } of this.unsorted.splice(0)) {
      const matches = this.shapesOf(secret.value);
      const fingerprint = this.scanner.fingerprint(secret.value);
      const known = this.byFingerprint.get(fingerprint);
      const own = known ?? { ...secret, hosts: [], namedRules: [], rules: matches.map(({ rule }) => rule) };
      this.byFingerprint.set(fingerprint, own);
      // Else a line added to .env could send a watched secret to a new host.
      if (known && !pin && !secret.declared) continue;
      own.hide ||= secret.hide;
      own.declared ||= secret.declared;
      own.inUrl &&= secret.inUrl;
      own.hosts = [...new Set([...own.hosts, ...secret.hosts])];
      if (secret.variable) {
        const named = rulesNamedBy(secret.variable, secret.value, this.settings().rules, this.scanner);
        own.namedRules = [...new Map([...own.namedRules, ...named].map((rule) => [rule.id, rule])).values()];
      }
      if (!pin) continue;
      this.pin(fingerprint, own.rules[0]);
      for (const match of matches) this.pin(match.fingerprint, match.rule);
    }
  }

  private publish(): void {
    this.scanner.setKnownValues([...this.learned.values(), ...this.seen.values()]);
  }
}

// The user's own secrets: what the scanner watches for, where each may go, and which are pinned as the user's credentials.
import { hostMatches } from '../config/host-pattern.js';
import type { Learned } from '../config/secrets/learned.js';
import type { Settings } from '../config/settings.js';
import type { Scanner } from '../scan/scanner.js';
import type { KnownValue, Rule } from '../scan/types.js';

export interface OwnSecret extends Learned {
  /** The rules that know its shape. */
  rules: Rule[];
  /** The hosts of the provider that its variable is named after. */
  namedHosts: string[];
}

const PROVIDER_ALIASES: Record<string, string> = {
  gh: 'github',
  gemini: 'google',
  claude: 'anthropic',
  codex: 'openai',
  hf: 'huggingface',
};
const MOST_SEEN = 5000;

/** A rule whose hosts are `*` has no issuer. */
const issuersOf = (rule: Rule): string[] => rule.hosts.filter((host) => host !== '*');
export const hasIssuer = (rule: Rule): boolean => issuersOf(rule).length > 0;

/** `acme`, of ACME_API_KEY. */
export const stemOf = (variable = ''): string | undefined =>
  /^([a-z]+)_(?:[a-z]+_)*(?:key|token|pat)$/.exec(variable.toLowerCase())?.[1];

export class OwnSecrets {
  private readonly byFingerprint = new Map<string, OwnSecret>();
  /** Values that were redacted; they are watched wherever they turn up next. */
  private readonly seen = new Map<string, KnownValue>();
  /** Each pinned credential's fingerprint, with the rule that knows it. */
  private readonly pins = new Map<string, Rule | undefined>();

  constructor(
    private readonly scanner: Scanner,
    private readonly settings: () => Settings,
  ) {}

  get size(): number {
    return this.byFingerprint.size;
  }

  all(): OwnSecret[] {
    return [...this.byFingerprint.values()];
  }

  get(fingerprint: string): OwnSecret | undefined {
    return this.byFingerprint.get(fingerprint);
  }

  /** Values are only ever added: a key that was rotated out of a file may still work. */
  learn(secrets: Learned[], pin: boolean): void {
    const before = this.byFingerprint.size;
    for (const secret of secrets) {
      const matches = this.scanner.ruleMatches(secret.value).filter(({ rule }) => rule.kind === 'secret');
      if (secret.unmarked && matches.length === 0) continue;
      const fingerprint = this.scanner.fingerprint(secret.value);
      const known = this.byFingerprint.get(fingerprint);
      const own = known ?? { ...secret, hosts: [], namedHosts: [], rules: matches.map(({ rule }) => rule) };
      this.byFingerprint.set(fingerprint, own);
      // Else a line added to .env could send a watched secret to a new host.
      if (known && !pin && !secret.declared) continue;
      own.hide ||= secret.hide;
      own.declared ||= secret.declared;
      own.inUrl &&= secret.inUrl;
      own.hosts = [...new Set([...own.hosts, ...secret.hosts])];
      own.namedHosts = [...new Set([...own.namedHosts, ...this.hostsNamedBy(secret.variable)])];
      if (!pin) continue;
      this.pin(fingerprint, own.rules[0]);
      for (const match of matches) this.pin(match.fingerprint, match.rule);
    }
    if (this.byFingerprint.size > before) this.publish();
  }

  /** Returns whether any was new. */
  watch(values: KnownValue[]): boolean {
    const fresh = values.filter(
      ({ value }) => value.length >= 8 && !this.seen.has(value) && !this.get(this.scanner.fingerprint(value)),
    );
    if (fresh.length === 0 || this.seen.size >= MOST_SEEN) return false;
    for (const known of fresh) this.seen.set(known.value, { ...known, wholeOnly: true });
    this.publish();
    return true;
  }

  pin(fingerprint: string, rule: Rule | undefined): void {
    this.pins.set(fingerprint, rule ?? this.pins.get(fingerprint));
  }

  isPinned(fingerprint: string): boolean {
    return this.pins.has(fingerprint);
  }

  /** The kinds of credential that are pinned for a host; `undefined` stands for one of no known shape. */
  pinnedAt(host: string): (Rule | undefined)[] {
    return [...this.pins].flatMap(([fingerprint, rule]) => {
      const own = this.get(fingerprint);
      return (rule && this.isIssuer(rule, host)) || (own && this.belongsAt(own, host)) ? [rule] : [];
    });
  }

  isIssuer(rule: Rule, host: string): boolean {
    return issuersOf(rule).some((pattern) => this.matches(pattern, host));
  }

  belongsAt(secret: OwnSecret, host: string): boolean {
    return [...secret.hosts, ...secret.namedHosts].some((pattern) => this.matches(pattern, host));
  }

  private matches(pattern: string, host: string): boolean {
    return pattern.startsWith('registry:') ? this.settings().npmRegistries.includes(host) : hostMatches(pattern, host);
  }

  /** MISTRAL_API_KEY belongs at Mistral, though nothing in its shape says so. */
  private hostsNamedBy(variable = ''): string[] {
    const stem = stemOf(variable);
    if (!stem || /SECRET_ACCESS|PRIVATE|SIGNING|WEBHOOK/.test(variable)) return [];
    const provider = PROVIDER_ALIASES[stem] ?? stem;
    return this.settings().rules.flatMap((rule) => (rule.provider === provider ? issuersOf(rule) : []));
  }

  private publish(): void {
    this.scanner.setKnownValues([...this.all().map(({ value, label }) => ({ value, label })), ...this.seen.values()]);
  }
}

// Whose account a credential opens. A stranger's key at an allowed host would deliver anything to the stranger.
import type { Rule } from '../scan/types.js';
import { admitsHost } from './destinations.js';
import type { OwnSecrets } from './own-secrets.js';
import type { Case, Field } from './verdict.js';

/** Whose first credential may be taken for the user's own, although no file or variable holds it. */
export interface FirstUse {
  /** Providers whose agent was launched, or has a login on this machine. */
  logins: string[];
  /** Also those that the user's policy names. */
  named: boolean;
}

/** A credential that is presented to its provider. */
export interface Claim {
  fingerprint: string;
  field: Field;
  provider: string;
  rule?: Rule;
}

const isApiKey = (rule: Rule | undefined): boolean => rule?.id.endsWith('api-key') === true;
const isRefresh = ({ field }: Claim): boolean => field.name === 'refresh_token';

export class Accounts {
  /** `provider` once a credential has been used there, and `provider refresh` once a refresh token has. */
  private readonly used = new Set<string>();
  /** Providers at which a login was taken on first sight; its refresh token is still to come. */
  private readonly awaitingRefresh = new Set<string>();
  private readonly firstOfClient = new Map<string, string>();

  constructor(
    private readonly own: OwnSecrets,
    private readonly firstUse: FirstUse,
  ) {}

  isApproved(fingerprint: string, { request, settings }: Case): boolean {
    const { host } = request.destination;
    return (
      this.own.isPinned(fingerprint) ||
      settings.exempt.some((entry) => entry.finding === fingerprint && entry.host === host)
    );
  }

  /** May pin the credential, if it is the first. */
  isOwn(claim: Claim, current: Case): boolean {
    const isApproved = this.isApproved(claim.fingerprint, current);
    if (current.request.client !== undefined) return isApproved || this.isClientsOwn(claim, current);
    const slot = isRefresh(claim) ? `${claim.provider} refresh` : claim.provider;
    if (!isApproved) {
      if (this.used.has(slot) || !this.mayBeFirst(claim, current)) return false;
      this.own.pin(claim.fingerprint, claim.rule);
      if (!isApiKey(claim.rule)) this.awaitingRefresh.add(claim.provider);
    }
    this.used.add(slot);
    return true;
  }

  maySignIn(provider: string): boolean {
    return this.firstUse.logins.includes(provider) && !this.used.has(provider);
  }

  /** A gateway knows no client's files: at a provider that the policy names, each client's first credential counts. */
  private isClientsOwn(claim: Claim, current: Case): boolean {
    const slot = JSON.stringify([current.request.client, claim.provider, isRefresh(claim)]);
    if (!this.firstOfClient.has(slot) && policyNames(current)) this.firstOfClient.set(slot, claim.fingerprint);
    return this.firstOfClient.get(slot) === claim.fingerprint;
  }

  private mayBeFirst(claim: Claim, current: Case): boolean {
    const { provider, rule } = claim;
    const { host, scheme } = current.request.destination;
    if (scheme !== 'https') return false;
    const pinned = this.own.pinnedAt(host);
    const hasLogin = this.firstUse.logins.includes(provider);
    if (isRefresh(claim)) {
      const isStored = pinned.some((kind) => kind?.places.includes('body:refresh_token'));
      const isUnused = pinned.length === 0 && !this.used.has(provider);
      return hasLogin && !isStored && (isUnused || this.awaitingRefresh.has(provider));
    }
    if (pinned.length === 0) return hasLogin || (this.firstUse.named && policyNames(current));
    // The project's API key does not rule out a login in the keychain; a stored login does.
    return hasLogin && rule?.id.includes('oauth') === true && pinned.every(isApiKey);
  }
}

function policyNames({ request, settings }: Case): boolean {
  const chosen = settings.allow.filter(({ preset, host }) =>
    preset ? settings.namedPresets.includes(preset) : host !== '*',
  );
  return chosen.some((rule) => admitsHost(rule, request.destination));
}

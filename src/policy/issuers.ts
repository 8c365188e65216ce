// Which hosts are a credential's issuer, and which of those may see it. On some, any customer can run a server.
import { hostMatches } from '../config/host-pattern.js';
import type { Settings } from '../config/settings.js';
import type { Rule } from '../scan/types.js';

const TENANT = 'tenant:';
/** Not any label: `bedrock.s3.amazonaws.com` and `bedrock.s3-us-west-2.amazonaws.com` would be someone's bucket. */
const REGION = /\.[a-z]{2,4}(?:-[a-z]+){1,2}-\d{1,2}(?=\.)/;

/** A rule whose hosts are `*` has no issuer. */
export const issuersOf = (rule: Rule): string[] => rule.hosts.filter((host) => host !== '*');
export const hasIssuer = (rule: Rule): boolean => issuersOf(rule).length > 0;

export const isAllowedByName = (host: string, { allow }: Settings): boolean =>
  allow.some((rule) => !rule.preset && rule.host === host);

function covers(pattern: string, host: string, settings: Settings): boolean {
  if (pattern.startsWith('registry:')) return settings.npmRegistries.includes(host);
  const name = pattern.startsWith(TENANT) ? pattern.slice(TENANT.length) : pattern;
  return hostMatches(name, name.includes('{region}') ? host.replace(REGION, '.{region}') : host);
}

/** There a key of this kind opens an account. */
export const isIssuer = (rule: Rule, host: string, settings: Settings): boolean =>
  issuersOf(rule).some((pattern) => covers(pattern, host, settings));

/** A tenant's server reads what it is sent, so the user must have chosen that very one. */
export const mayReceive = (patterns: string[], host: string, settings: Settings): boolean =>
  patterns.some(
    (pattern) => covers(pattern, host, settings) && (!pattern.startsWith(TENANT) || isAllowedByName(host, settings)),
  );

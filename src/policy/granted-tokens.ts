// Tokens that the user's own refresh or sign-in brings are the user's own too.
import type { Scanner } from '../scan/scanner.js';
import type { Rule } from '../scan/types.js';
import type { Accounts, Claim } from './accounts.js';
import { isMultipart } from './body-fields.js';
import type { TokenFields } from './credential-places.js';
import { isIssuer, issuersOf } from './issuers.js';
import type { OwnSecrets } from './own-secrets.js';
import { providerAt } from './providers.js';
import type { Case } from './verdict.js';

export class GrantedTokens {
  constructor(
    private readonly scanner: Scanner,
    private readonly own: OwnSecrets,
    private readonly accounts: Accounts,
  ) {}

  /** For a token request whose claims have all been accepted. */
  follow(current: Case, fields: TokenFields, claims: Claim[]): void {
    const { host } = current.request.destination;
    const provider = providerAt(host);
    const login = loginRules(current);
    // The grant of a multipart or very long request is not among `fields`.
    const isGrantRead = fields.length > 0 && !isMultipart(current.request);
    const holdsOwnToken = isGrantRead && claims.some(({ field }) => field.part === 'body');
    const isOwn =
      (holdsOwnToken && renewsLogin(fields)) ||
      (provider !== undefined && this.accounts.maySignIn(provider.name)) ||
      (isGrantRead && login.length > 0 && this.renewsStoredLogin(fields));
    if (!isOwn) return;
    const hosts = provider?.hosts ?? [host, ...login.flatMap(issuersOf)];
    current.readReply = (reply) => adoptGrantedTokens(this.own, host, hosts, reply);
  }

  /** A stored refresh token may be older than its provider's prefix, and so make no claim. */
  private renewsStoredLogin(fields: TokenFields): boolean {
    const refreshTokens = fields.filter(([name]) => name === 'refresh_token');
    const arePinned = refreshTokens.every(([, value]) => this.own.isPinned(this.scanner.fingerprint(value)));
    return refreshTokens.length > 0 && arePinned && renewsLogin(fields);
  }
}

/** With another grant, the user's refresh token could ride along and vouch for a stranger's sign-in. */
function renewsLogin(fields: TokenFields): boolean {
  // Slack takes a code without a grant type.
  if (fields.some(([name]) => name === 'code')) return false;
  return fields.every(
    ([name, grant]) => name !== 'grant_type' || /refresh_token$|token-exchange$|jwt-bearer$/.test(grant),
  );
}

/** The tokens of a tool's login, such as wrangler's, if this host grants them. */
function loginRules({ request, settings }: Case): Rule[] {
  const all = settings.rules.filter(({ followRefresh }) => followRefresh);
  const provider = all.find(
    (rule) => rule.places.includes('body:refresh_token') && isIssuer(rule, request.destination.host, settings),
  )?.provider;
  return all.filter((rule) => rule.provider === provider);
}

/** `reply` is that of a token endpoint at `host` (RFC 6749, 5.1); its tokens belong at `hosts`. */
function adoptGrantedTokens(own: OwnSecrets, host: string, hosts: string[], reply: string): void {
  const tokens = [...reply.matchAll(/\b((?:access|refresh|id)_token)(?:"\s*:\s*"|=)([^"&\s]{16,})/g)];
  own.learn(
    tokens.map(([, name, value]) => ({ value: value.replaceAll('\\/', '/'), label: `${name} from ${host}`, hosts })),
    true,
  );
}

import type { OwnSecrets } from './own-secrets.js';
import { providerAt } from './providers.js';
import type { Destination } from './request.js';

/** Takes the tokens in the reply to the user's own refresh or sign-in as the user's own (RFC 6749, 5.1). */
export function adoptGrantedTokens(own: OwnSecrets, { host }: Destination, reply: string): void {
  const hosts = providerAt(host)?.hosts ?? [host];
  const tokens = [...reply.matchAll(/\b((?:access|refresh|id)_token)(?:"\s*:\s*"|=)([^"&\s]{16,})/g)];
  own.learn(
    tokens.map(([, name, value]) => ({ value: value.replaceAll('\\/', '/'), label: `${name} from ${host}`, hosts })),
    true,
  );
}

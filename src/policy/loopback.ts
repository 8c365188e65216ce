// Apart from addresses.ts, whose library a hook has no time to load.
import { parseAuthority } from '../config/host-pattern.js';

/** Takes a host in any spelling that `parseAuthority` reads or returns, with or without a port. */
export function isLoopback(authority: string): boolean {
  return /^(?:localhost|127(?:\.\d+){3}|::1)$/.test(parseAuthority(authority)?.host ?? authority);
}

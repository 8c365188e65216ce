// A company proxy that outgate's own connections go through.
import ipaddr from 'ipaddr.js';
import { unescapeUrl } from '../config/secrets/learned.js';
import type { UpstreamSettings } from '../config/upstream.js';
import { isLoopback } from '../policy/loopback.js';
import type { Destination } from '../policy/request.js';

/** A connection to 0.0.0.0 arrives at this machine too. */
const isThisMachine = (host: string): boolean => isLoopback(host) || host === '0.0.0.0';

/** An entry of NO_PROXY: `*`, a domain and all below it, perhaps with a port, or a range of addresses. */
function excepts(entry: string, { host, port }: Destination): boolean {
  if (ipaddr.isValidCIDR(entry) && ipaddr.isValid(host)) {
    const [address, range] = [ipaddr.parse(host), ipaddr.parseCIDR(entry)];
    return address.kind() === range[0].kind() && address.match(range);
  }
  const domain = entry.replace(/^\*?\./, '').replace(new RegExp(`:${port}$`), '');
  return entry === '*' || host === domain || host.endsWith(`.${domain}`);
}

export function chooseNextProxy(
  proxies: UpstreamSettings['proxy'],
  destination: Destination,
  isOwnPort: (port: number) => boolean,
): URL | undefined {
  const address = proxies[destination.scheme];
  if (!address || isThisMachine(destination.host) || proxies.except.some((entry) => excepts(entry, destination)))
    return undefined;
  const proxy = new URL(address);
  return isThisMachine(proxy.hostname) && isOwnPort(Number(proxy.port)) ? undefined : proxy;
}

export function proxyAuthorization({ username, password }: URL): string[] {
  return username
    ? [
        'Proxy-Authorization',
        `Basic ${Buffer.from(`${unescapeUrl(username)}:${unescapeUrl(password)}`).toString('base64')}`,
      ]
    : [];
}

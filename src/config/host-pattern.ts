// One strict reading of a host, for policy entries and for traffic alike.
import { domainToASCII } from 'node:url';

export interface Authority {
  /** Lower case ASCII without a trailing dot, or an IP address in its shortest form and without brackets. */
  host: string;
  port?: number;
}

const AUTHORITY = /^(?:\[([0-9a-f:.]+)\]|([^\s:/?#@[\]\\%]+))(?::(\d{1,5}))?$/i;
const NAME = /^(?:[a-z0-9_-]{1,63}\.)*[a-z0-9_-]{1,63}$/;
/** Resolvers read `0x7f.1` and `2130706433` as addresses. */
const NUMERIC_LAST_LABEL = /(?:^|\.)(?:\d+|0x[0-9a-f]*)$/;

/** Most hooks parse no host, and are spared loading the module. */
const net = (): typeof import('node:net') => process.getBuiltinModule('node:net');

let last: { text: string; parsed: Authority | undefined } = { text: '', parsed: undefined };

export function parseAuthority(text: string): Readonly<Authority> | undefined {
  // A request names its host two or three times, and the next request likely the same one.
  if (text !== last.text) last = { text, parsed: readAuthority(text) };
  return last.parsed;
}

function readAuthority(text: string): Authority | undefined {
  const [, bracketed, name, portText] = AUTHORITY.exec(text) ?? [];
  const port = portText === undefined ? undefined : Number(portText);
  if (port === 0 || (port ?? 0) > 65_535) return undefined;
  if (bracketed)
    return net().isIPv6(bracketed) ? { host: new URL(`http://[${bracketed}]`).hostname.slice(1, -1), port } : undefined;
  if (!name) return undefined;
  const host = name.toLowerCase().replace(/\.$/, '');
  if (net().isIPv4(host)) return { host, port };
  return host.length <= 253 && NAME.test(host) && !NUMERIC_LAST_LABEL.test(host) && /^[ -~]+$/.test(name)
    ? { host, port }
    : undefined;
}

/** As people write it: `*`, `*.example.org`, any letter case, any script. */
export function parseHostPattern(text: string): Authority | undefined {
  const [, wildcard = '', rest] = /^(\*\.|\*(?=:|$))?(.*)$/s.exec(text.trim()) ?? [];
  const ascii = wildcard === '*' ? `any${rest}` : rest.replace(/^[^:]*[^\0-\x7f][^:]*/, domainToASCII);
  const parsed = parseAuthority(net().isIPv6(ascii) ? `[${ascii}]` : ascii);
  return parsed && { host: wildcard === '*' ? '*' : wildcard + parsed.host, port: parsed.port };
}

export function hostMatches(pattern: string, host: string): boolean {
  if (pattern[0] !== '*') return pattern === host;
  return pattern === '*' || host.endsWith(pattern.slice(1));
}

export function formatAuthority({ host, port }: Authority): string {
  const name = host.includes(':') ? `[${host}]` : host;
  return port === undefined || port === 443 || port === 80 ? name : `${name}:${port}`;
}

// The one request type. Every transport, `check` and the hooks build it, and its destination is parsed only here.
import { formatAuthority, parseAuthority } from '../config/host-pattern.js';
import { parseCodings } from '../scan/containers/content-codings.js';
import { bufferSource, type Source } from '../scan/source.js';
import type { Refusal } from './verdict.js';

export interface Destination {
  scheme: 'http' | 'https';
  host: string;
  port: number;
}

export interface OutboundRequest {
  destination: Destination;
  /** The host as the sender spelled it. */
  authority: string;
  method: string;
  /** Path and query, as sent. */
  target: string;
  /** Names and values in turn, as sent. */
  headers: string[];
  trailers: string[];
  body: Source;
  /** Set where the body is one message of a stream whose head has been judged. */
  message?: { coding?: string; preceding: Buffer /** A person let its head go. */; approved: boolean };
  /** Why the request is not well formed. Such a request is refused, and still logged. */
  fault?: Refusal;
  /** The name of the client's token, on a gateway. */
  client?: string;
}

/** What a CONNECT, and the TLS handshake after it, said of the destination. */
export interface Tunnel {
  scheme: Destination['scheme'];
  authority: string;
  serverName?: string;
  client?: string;
}

const NO_BODY = bufferSource(Buffer.alloc(0));
const ABSOLUTE = /^(https?|wss?):\/\/([^/?#]*)(.*)$/is;
const DEFAULT_PORTS = { http: 80, https: 443 };

const isNamed = (written: string, name: string): boolean =>
  written.length === name.length && (written === name || written.toLowerCase() === name);

function headerValues(headers: string[], name: string): string[] {
  const values: string[] = [];
  for (let at = 0; at < headers.length; at += 2) {
    if (isNamed(headers[at], name)) values.push(headers[at + 1]);
  }
  return values;
}

export function header(headers: string[], name: string): string | undefined {
  let joined: string | undefined;
  for (let at = 0; at < headers.length; at += 2) {
    if (isNamed(headers[at], name)) joined = joined === undefined ? headers[at + 1] : `${joined}, ${headers[at + 1]}`;
  }
  return joined;
}

export function withoutHeaders(headers: string[], unwanted: (name: string) => boolean): string[] {
  const kept: string[] = [];
  for (let at = 0; at < headers.length; at += 2)
    if (!unwanted(headers[at].toLowerCase())) kept.push(headers[at], headers[at + 1]);
  return kept;
}

export function codingsOf({ message, headers }: OutboundRequest): string[] {
  return parseCodings(message ? message.coding : header(headers, 'content-encoding'));
}

export function pathOf(target: string): string {
  const query = target.indexOf('?');
  return query < 0 ? target : target.slice(0, query);
}

export const queryOf = (target: string): URLSearchParams => new URLSearchParams(target.slice(pathOf(target).length));
export const originOf = (destination: Destination): string => `${destination.scheme}://${formatAuthority(destination)}`;
export const isRead = (method: string): boolean => method === 'GET' || method === 'HEAD';

/** Every name that the request gives for its destination must be the same one. */
export function parseRequest(method: string, url: string, headers: string[], tunnel?: Tunnel): OutboundRequest {
  const absolute = url[0] === '/' ? null : ABSOLUTE.exec(url);
  const urlScheme = absolute && (/s$/i.test(absolute[1]) && absolute[1].length !== 2 ? 'https' : 'http');
  const scheme = tunnel?.scheme ?? urlScheme ?? 'http';
  const authority = tunnel?.authority ?? absolute?.[2] ?? '';
  const parsed = parseAuthority(authority);
  const destination = { scheme, host: parsed?.host ?? 'invalid', port: parsed?.port ?? DEFAULT_PORTS[scheme] };
  const target = absolute ? absolute[3].replace(/^(?!\/)/, '/') : url;
  const request: OutboundRequest = {
    destination,
    authority,
    method,
    target,
    headers,
    trailers: [],
    body: NO_BODY,
    client: tunnel?.client,
  };

  const hosts = headerValues(headers, 'host');
  if (!parsed) request.fault = { rule: 'bad-request', reason: 'it names no valid host' };
  else if (target[0] !== '/' && target !== '*')
    request.fault = { rule: 'bad-request', reason: 'its target is not a path' };
  else if (hosts.length > 1) request.fault = { rule: 'host-mismatch', reason: 'it has more than one Host header' };
  else if (!names(hosts[0], destination))
    request.fault = { rule: 'host-mismatch', reason: 'its Host header names another destination' };
  else if (!names(tunnel?.serverName, destination))
    request.fault = { rule: 'host-mismatch', reason: 'its TLS server name is not the host of its tunnel' };
  else if (absolute && (urlScheme !== scheme || !names(absolute[2], destination)))
    request.fault = { rule: 'host-mismatch', reason: 'its URL names another destination than its tunnel' };
  return request;
}

function names(text: string | undefined, { host, port }: Destination): boolean {
  if (text === undefined || text === host) return true;
  const named = parseAuthority(text);
  return named?.host === host && (named.port ?? port) === port;
}

/** The request that a client would make for a URL. */
export function requestForUrl(url: string, method = 'GET', headers: string[] = []): OutboundRequest {
  const typed = url.trim().replace(/#.*/s, '');
  const [, scheme = 'https', user, authority, rest] =
    /^(?:(\w+):\/\/)?(?:([^/?\\]*)@)?([^/?]*)(.*)$/s.exec(typed) ?? [];
  const ascii = /^[ -~]*$/.test(authority) ? authority : (URL.parse(`https://${authority}`)?.host ?? authority);
  const credentials = user === undefined ? [] : ['Authorization', `Basic ${Buffer.from(user).toString('base64')}`];
  return parseRequest(method, `${scheme}://${ascii}${Buffer.from(rest).toString('latin1')}`, [
    ...headers,
    ...credentials,
  ]);
}

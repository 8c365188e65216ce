// Where in a request a credential is presented, as opposed to carried.
import RE2 from 're2';
import type { Rule } from '../scan/types.js';
import { hasIssuer } from './issuers.js';
import { header, type OutboundRequest, pathOf, queryOf } from './request.js';
import type { Field, Judged } from './verdict.js';

const COMMON_HEADERS = ['authorization', 'x-api-key', 'api-key', 'x-goog-api-key', 'private-token', 'x-auth-token'];
const CREDENTIAL_NAME = /key|token|auth|secret|credential|sig|pass|cookie|assertion|jwt/i;
const TOKEN_ENDPOINT = /\/(?:(?:access_)?token|tokeninfo|revoke|introspect|oauth[\w.]*)\/?$/;
const WRAPPING = /^(?:authorization: basic|policy:) /i;
const OAUTH_FIELDS = ['refresh_token', 'client_secret'];
const LONGEST_TOKEN_REQUEST = 32 * 1024;

export type TokenFields = [name: string, value: string][];

export const isCredentialName = (name: string): boolean => CREDENTIAL_NAME.test(name);

/** The fields of an OAuth token request (RFC 6749), sent as a form or as JSON. */
export function tokenFields({ method, target, body, headers, message }: OutboundRequest): TokenFields {
  if (method !== 'POST' || message || body.size > LONGEST_TOKEN_REQUEST || !TOKEN_ENDPOINT.test(pathOf(target)))
    return [];
  if (header(headers, 'content-encoding')) return [];
  const text = body.read(0, body.size).toString();
  if (!text.trimStart().startsWith('{')) return [...new URLSearchParams(text)];
  try {
    return Object.entries(JSON.parse(text)).filter((field): field is [string, string] => typeof field[1] === 'string');
  } catch {
    return [];
  }
}

export const isTokenEndpoint = ({ method, target }: OutboundRequest): boolean =>
  method !== 'GET' && TOKEN_ENDPOINT.test(pathOf(target));

/** A credential is presented as it is; only Basic wraps it, and the policy of an S3 form. */
function isAsIssued({ encodings, packed, field }: Judged): boolean {
  if (packed) return false;
  return encodings.length === 0 || (encodings.join() === 'base64' && WRAPPING.test(field.text ?? ''));
}

function fits(place: string, { part, name = '' }: Field): boolean {
  const [wantedPart, wanted = ''] = place.split(':');
  if (wantedPart !== part || (part === 'body' && name === '')) return false;
  return part === 'path' || (wanted.includes('*') ? name.includes(wanted.replaceAll('*', '')) : name === wanted);
}

const compiled = new Map<string, RE2>();

function isAmong(endpoints: string, { destination, target }: OutboundRequest): boolean {
  if (!compiled.has(endpoints)) compiled.set(endpoints, new RE2(endpoints));
  return compiled.get(endpoints)?.test(destination.host + pathOf(target)) === true;
}

/** Elsewhere at its issuer, a body with such a field may be a file to store or a message to post. */
export function isBodyPlace(place: string, rule: Rule, request: OutboundRequest): boolean {
  if (!place.startsWith('body:')) return false;
  if (rule.endpoints !== undefined) return isAmong(rule.endpoints, request);
  if (request.method !== 'POST' || request.message) return false;
  return isTokenEndpoint(request) || (hasIssuer(rule) && !OAUTH_FIELDS.includes(place.slice('body:'.length)));
}

export function isPlaceOf(rule: Rule, field: Field, request: OutboundRequest): boolean {
  if (field.part === 'header' && COMMON_HEADERS.includes(field.name ?? '')) return true;
  return rule.places.some(
    (place) => fits(place, field) && (field.part !== 'body' || isBodyPlace(place, rule, request)),
  );
}

export const isUsualPlace = (finding: Judged, rule: Rule, request: OutboundRequest): boolean =>
  isAsIssued(finding) && isPlaceOf(rule, finding.field, request);

/** For a secret that no rule knows, the field's name must say so. */
export function isCredentialField(finding: Judged, request: OutboundRequest): boolean {
  const { part, name = '' } = finding.field;
  if (part === 'trailer' || (part === 'body' && !isTokenEndpoint(request))) return false;
  return isAsIssued(finding) && isCredentialName(name);
}

/** Every credential that a request presents, whatever its shape. */
export function presented(request: OutboundRequest, fields: TokenFields): { value: string; field: Field }[] {
  const { headers, target } = request;
  const found: { value: string; field: Field }[] = [];
  for (let at = 0; at < headers.length; at += 2) {
    const name = headers[at].toLowerCase();
    if (COMMON_HEADERS.includes(name))
      found.push({ value: headers[at + 1].replace(/^[A-Za-z]+ +/, ''), field: { part: 'header', name } });
  }
  for (const [name, value] of target.includes('?') ? queryOf(target) : []) {
    if (/^\$?(?:key|access_token|oauth_token|bearer_token|refresh_token)$/.test(name))
      found.push({ value, field: { part: 'query', name } });
  }
  for (const [name, value] of fields) {
    if (['refresh_token', 'subject_token', 'assertion'].includes(name))
      found.push({ value, field: { part: 'body', name } });
  }
  return found;
}

/** Who signed a presigned S3, GCS or Azure URL. */
export function signerOf({
  target,
  destination,
}: OutboundRequest): { id: string; signature: string; name: string } | undefined {
  if (!/[?&][\w%-]*sig/i.test(target)) return undefined;
  const query = new Map([...queryOf(target)].map(([name, value]) => [name.toLowerCase(), value]));
  const name = ['x-amz-credential', 'x-goog-credential', 'awsaccesskeyid', 'googleaccessid'].find((key) =>
    query.has(key),
  );
  const signature =
    query.get('x-amz-signature') ?? query.get('x-goog-signature') ?? query.get('signature') ?? query.get('sig');
  if (signature === undefined) return undefined;
  if (name) return { id: query.get(name)?.split('/')[0] ?? '', signature, name };
  return query.has('sv') ? { id: destination.host.split('.')[0], signature, name: 'sig' } : undefined;
}

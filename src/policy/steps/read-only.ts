// A host that is open for reading must not be written to by other means.
import { type Destination, header, isRead } from '../request.js';
import type { Case, Refusal } from '../verdict.js';
import { allowCommand } from './destination.js';

const LONGEST_QUERY = 1 << 20;

export function checkReadOnly({ request, admittedBy }: Case): Refusal | undefined {
  if (!admittedBy?.methods && !admittedBy?.graphql) return undefined;
  const { destination, body, headers, target } = request;
  const refusal = (what: string): Refusal => ({
    rule: 'not-allowed',
    reason: `${destination.host} is allowed for reading only, and this ${what}`,
    fix: allowCommand(destination),
  });
  if (admittedBy.methods?.every(isRead) && (body.size > 0 || header(headers, 'upgrade')))
    return refusal('request sends data');
  if (!admittedBy.graphql) return undefined;
  const readable = body.size <= LONGEST_QUERY && !target.includes('?');
  return readable && holdsOnlyQueries(body.read(0, body.size).toString())
    ? undefined
    : refusal('is not a plain GraphQL query');
}

function holdsOnlyQueries(json: string): boolean {
  let query: unknown;
  try {
    ({ query } = JSON.parse(json));
  } catch {
    return false;
  }
  // Parsers disagree on which of two equal keys counts.
  if (typeof query !== 'string' || /"mutation\b|"query"\s*:.*[,{]\s*"query"\s*:\s*"[^"]*\bmutation\b/s.test(json))
    return false;
  let depth = 0;
  for (const [token] of query.matchAll(
    /"""(?:\\"""|[\s\S])*?(?:"""|$)|"(?:\\.|[^"\\\n\r])*"?|#[^\n\r]*|[{}()]|[$@]?\w+/g,
  )) {
    if (token === '{' || token === '(') depth++;
    else if (token === '}' || token === ')') depth--;
    else if (depth <= 0 && (token === 'mutation' || token === 'subscription')) return false;
  }
  return true;
}

export function readOnlyRefusal(destination: Destination, what: string): Refusal {
  return {
    rule: 'not-allowed',
    reason: `${destination.host} is allowed for reading only, and this ${what}`,
    fix: allowCommand(destination),
  };
}

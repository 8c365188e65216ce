// What a variable's name says of a secret's issuer, where the value's shape says nothing.
import type { Scanner } from '../scan/scanner.js';
import type { Rule } from '../scan/types.js';
import { hasIssuer } from './issuers.js';

/** Such keys sign or verify, and are sent nowhere. */
const NEVER_SENT = /SECRET_ACCESS|SIGNING|WEBHOOK/i;

/** `acme`, of ACME_API_KEY. */
export const stemOf = (variable = ''): string | undefined =>
  /^([a-z][a-z\d]*)_(?:[a-z]+_)*(?:key|token|pat)$/.exec(variable.toLowerCase())?.[1];

/** The rules that list the variable or are named as it is, and those that find its value once it is assigned. */
export function rulesNamedBy(variable: string, value: string, rules: Rule[], scanner: Scanner): Rule[] {
  const name = variable.toLowerCase();
  const listing = rules.filter(({ variables }) => variables?.includes(name));
  if (NEVER_SENT.test(name)) return listing.filter(hasIssuer);
  const stem = name.includes('private') ? undefined : stemOf(name);
  const namesakes = stem
    ? rules.filter(({ variables, provider }) => variables?.includes(`${stem}_*`) ?? provider === stem)
    : [];
  const own = scanner.fingerprint(value);
  const finding = scanner
    .ruleMatches(`${variable}=${value}`)
    .flatMap(({ rule, fingerprint }) => (fingerprint === own ? rule : []));
  return [...listing, ...namesakes, ...finding].filter(hasIssuer);
}

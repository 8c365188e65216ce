// Tells which findings lie in a field of the body where a credential is presented.
import type { Scanner } from '../scan/scanner.js';
import type { Source } from '../scan/source.js';
import type { Rule, Span } from '../scan/types.js';
import { type BodyField, bodyFields } from './body-fields.js';
import { isBodyPlace, isPlaceOf, tokenFields } from './credential-places.js';
import { isIssuer } from './issuers.js';
import type { Case } from './verdict.js';

/** Those that a rule for this host names, and those of a token request. Elsewhere the body is not parsed. */
export function credentialFields({ request, settings, findings, api }: Case): BodyField[] {
  // A rule for any host would have every body parsed, so it needs a finding first. A conversation has no such field.
  const isForHost = (rule: Rule): boolean =>
    isIssuer(rule, request.destination.host, settings) ||
    (!api && rule.endpoints !== undefined && rule.hosts.includes('*') && findings.some((one) => one.rule === rule.id));
  const rules = settings.rules.filter(
    (rule) => rule.places.some((place) => isBodyPlace(place, rule, request)) && isForHost(rule),
  );
  const isTokenRequest = tokenFields(request).length > 0;
  if (rules.length === 0 && !isTokenRequest) return [];
  return bodyFields(request).filter(
    ({ name, format }) =>
      (isTokenRequest && format !== 'multipart' && !name.includes('.')) ||
      rules.some((rule) => isPlaceOf(rule, { part: 'body', name }, request)),
  );
}

export function nameBodyFindings(current: Case, scanner: Scanner): Promise<void> | undefined {
  if (!current.findings.some(({ field }) => field.part === 'body')) return undefined;
  const fields = credentialFields(current);
  if (fields[0]?.format === 'multipart') return nameByRescan(current, fields, scanner);
  nameBySpan(current, fields);
  return undefined;
}

function nameBySpan({ findings }: Case, fields: BodyField[]): void {
  for (const finding of findings) {
    if (finding.field.part !== 'body' || finding.packed) continue;
    const field = fields.find(({ start, end }) => finding.start >= start && finding.end <= end);
    if (field) finding.field = { part: 'body', name: field.name };
  }
}

/**
 * A finding in a multipart body has the whole body's span, and stands for its repeats. So each field is scanned alone,
 * and the body again without them: a copy in an uploaded file is then a finding of its own.
 */
async function nameByRescan(current: Case, fields: BodyField[], scanner: Scanner): Promise<void> {
  const findings = current.findings.filter(({ field }) => field.part !== 'body');
  for (const finding of await scanner.scan(blanked(current.request.body, fields)))
    findings.push({ ...finding, field: { part: 'body' }, action: 'block' });
  for (const { name, value } of fields) {
    for (const finding of await scanner.scan(`${name}: ${value}`))
      findings.push({ ...finding, field: { part: 'body', name, text: `${name}: ${value}` }, action: 'block' });
  }
  // What only the first scan saw, such as a value that runs on into the next part, stays.
  const lost = current.findings.filter((old) => !findings.some(({ fingerprint }) => fingerprint === old.fingerprint));
  current.findings = [...findings, ...lost];
}

function blanked(source: Source, spans: Span[]): Source {
  const read = (offset: number, length: number): Buffer => {
    const bytes = Buffer.from(source.read(offset, length));
    const within = (at: number): number => Math.min(Math.max(at - offset, 0), bytes.length);
    for (const { start, end } of spans) bytes.fill(' ', within(start), within(end));
    return bytes;
  };
  return { size: source.size, read };
}

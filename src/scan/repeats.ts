// One value in one place is one finding, however many decoders and rules reach it.
import type { Finding, Rule } from './types.js';

/** The plainest way to a value is kept. */
export function withoutRepeats(findings: Finding[]): Finding[] {
  const lastOf = new Map<string, Finding>();
  return findings
    .sort((a, b) => a.start - b.start || a.encodings.length - b.encodings.length)
    .filter((finding) => {
      const part = finding.known ? `${finding.known.covers.start}-${finding.known.covers.end}` : '';
      const key = `${finding.rule} ${finding.fingerprint} ${part} ${finding.path.join('/')}`;
      const last = lastOf.get(key);
      const isRepeat = last && finding.start < last.end && (finding.path.length === 0 || finding.line === last.line);
      if (isRepeat) last.end = Math.max(last.end, finding.end);
      else lastOf.set(key, finding);
      return !isRepeat;
    });
}

/** A fallback gives way only to a rule before it, so a project's own rules cannot silence a built-in one. */
export function withoutFallbacks(findings: Finding[], rules: Rule[]): Finding[] {
  const ranks = new Map(rules.map(({ id }, rank) => [id, rank]));
  const placeOf = ({ fingerprint, start, path, line }: Finding): string => `${fingerprint} ${start} ${line} ${path}`;
  const rankOf = ({ rule }: Finding): number => ranks.get(rule) ?? rules.length;
  const first = new Map(findings.toSorted((a, b) => rankOf(b) - rankOf(a)).map((one) => [placeOf(one), one]));
  return findings.filter((finding) => !rules[rankOf(finding)]?.fallback || first.get(placeOf(finding)) === finding);
}

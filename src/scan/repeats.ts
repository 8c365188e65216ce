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

/** A fallback rule gives way to any other rule, and to a fallback that stands before it. */
export function withoutFallbacks(findings: Finding[], rules: Rule[]): Finding[] {
  const fallbacks = rules.filter(({ fallback }) => fallback).map(({ id }) => id);
  const placeOf = ({ fingerprint, start, path, line }: Finding): string => `${fingerprint} ${start} ${line} ${path}`;
  const best = new Map<string, number>();
  for (const finding of findings) {
    const [place, rank] = [placeOf(finding), fallbacks.indexOf(finding.rule)];
    if (!finding.known) best.set(place, Math.min(rank, best.get(place) ?? rank));
  }
  return findings.filter((finding) => finding.known || fallbacks.indexOf(finding.rule) === best.get(placeOf(finding)));
}

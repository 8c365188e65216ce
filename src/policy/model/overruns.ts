// The scanner reads a request as one text, so a finding at a string's edge can run on into the JSON around it.
import type { Scanner } from '../../scan/scanner.js';
import type { Finding } from '../../scan/types.js';
import { stringsAt } from './json-strings.js';

/**
 * For each finding that crosses strings and is there without crossing: what those strings hold, each read alone.
 * `findings` are in order.
 */
export async function trimOverruns<Found extends Finding>(
  scanner: Scanner,
  json: Buffer,
  findings: Found[],
): Promise<Map<Found, Finding[]>> {
  const trimmed = new Map<Found, Finding[]>();
  // A known value in plain text has exact edges: where it crosses, it was split.
  const suspects = findings.filter(
    ({ start, end, known, encodings }) => (!known || encodings.length > 0) && json.subarray(start, end).includes(0x22),
  );
  const strings = (suspects.length > 0 && stringsAt(json, suspects)) || [];
  const alone: Finding[][] = [];
  let first = 0;
  for (const finding of suspects) {
    while (first < strings.length && strings[first].end <= finding.start) first++;
    if (strings[first]?.start <= finding.start && finding.end <= strings[first].end) continue;
    const inside: Finding[] = [];
    for (let index = first; strings[index]?.start < finding.end; index++) {
      const { start, end } = strings[index];
      alone[index] ??= (await scanner.scan(json.subarray(start, end), { remember: true })).map((found) => ({
        ...found,
        start: start + found.start,
        end: start + found.end,
      }));
      for (const found of alone[index]) if (found.start < finding.end && found.end > finding.start) inside.push(found);
    }
    if (inside.some(({ rule, known }) => rule === finding.rule && !known?.piece)) trimmed.set(finding, inside);
  }
  return trimmed;
}

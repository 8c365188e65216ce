// The scanner reads a request as one text, so a finding at a string's edge can run on into the JSON around it.
import type { Scanner } from '../../scan/scanner.js';
import type { Finding } from '../../scan/types.js';
import { stringsAtEach } from './json-strings.js';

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
  /** By the string's start. */
  const alone = new Map<number, Finding[]>();
  for (const [at, strings] of stringsAtEach(json, suspects).entries()) {
    const finding = suspects[at];
    if (strings[0]?.start <= finding.start && finding.end <= strings[0].end) continue;
    const inside: Finding[] = [];
    for (const { start, end } of strings) {
      const held =
        alone.get(start) ??
        (await scanner.scan(json.subarray(start, end), { remember: true })).map((found) => ({
          ...found,
          start: start + found.start,
          end: start + found.end,
        }));
      alone.set(start, held);
      for (const found of held) if (found.start < finding.end && found.end > finding.start) inside.push(found);
    }
    if (inside.some(({ rule, known }) => rule === finding.rule && !known?.piece)) trimmed.set(finding, inside);
  }
  return trimmed;
}

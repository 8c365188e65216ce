import type { Entry } from '../audit/entry.js';
import type { Decision } from './page/messages.js';

const LONGEST_TEXT = 1000;
const MOST_FINDINGS = 20;

const text = (value: unknown): string => (typeof value === 'string' ? value.slice(0, LONGEST_TEXT) : '');
const number = (value: unknown): number | undefined => (typeof value === 'number' ? value : undefined);

/** A log line may be damaged or from another version, so each field is brought to its type and bounded. */
export function toDecision(entry: Entry, serial: number): Decision {
  const destination = text(entry.destination);
  const findings = Array.isArray(entry.findings) ? entry.findings.slice(0, MOST_FINDINGS) : [];
  return {
    serial,
    time: Date.parse(text(entry.time)) || 0,
    verdict: text(entry.verdict),
    rule: text(entry.rule),
    method: text(entry.method),
    destination,
    host: destination.replace(/^\w+:\/\//, ''),
    // What a hook's tool was given stands where a request has its path.
    path: text(entry.arguments) ? ` ${text(entry.arguments)}` : text(entry.path),
    reason: text(entry.reason),
    fix: text(entry.fix),
    error: text(entry.error),
    client: text(entry.client),
    status: number(entry.status),
    sentBytes: number(entry.sentBytes),
    receivedBytes: number(entry.receivedBytes),
    durationMs: number(entry.durationMs),
    findings: findings.map((finding) => ({
      rule: text(finding?.rule),
      name: text(finding?.name),
      location: text(finding?.location),
      mask: text(finding?.mask),
      fingerprint: text(finding?.fingerprint),
      action: text(finding?.action),
    })),
  };
}

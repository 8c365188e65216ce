// A company's own scanner has the last word on what our rules have passed.
import { hostMatches } from '../../config/host-pattern.js';
import type { Settings } from '../../config/settings.js';
import { decodeContent } from '../../scan/containers/content-codings.js';
import { MIB } from '../../scan/limits.js';
import { codingsOf, originOf, pathOf } from '../request.js';
import type { Case, Refusal } from '../verdict.js';

export type Dlp = NonNullable<Settings['dlp']>;

/** Posts the text, and returns the reply's body. */
export type DlpClient = (dlp: Dlp, text: string) => Promise<string>;

const LARGEST_TEXT = 16 * MIB;

export async function consultDlp(client: DlpClient, dlp: Dlp, text: string): Promise<Refusal | undefined> {
  let answer: { allowed?: unknown; violation_type?: unknown } | null;
  try {
    answer = JSON.parse(await client(dlp, text));
  } catch (error) {
    const cause = error instanceof SyntaxError ? 'its answer is no JSON' : (error as Error).message;
    return { rule: 'dlp-unavailable', reason: `the company's scanner gave no verdict (${cause})` };
  }
  if (answer?.allowed === true) return undefined;
  if (answer?.allowed !== false)
    return { rule: 'dlp-unavailable', reason: `the company's scanner gave no verdict (its answer lacks "allowed")` };
  // Only a label is repeated, lest the scanner quote what it found.
  const type = /^[A-Za-z][A-Za-z_ .:-]{0,47}$/.test(String(answer.violation_type ?? ''))
    ? ` as ${answer.violation_type}`
    : '';
  return { rule: 'dlp', reason: `the company's scanner refused it${type}`, advice: 'Take that data out.' };
}

export function checkDlp(current: Case, client: DlpClient): Promise<Refusal | undefined> | undefined {
  const { dlp } = current.settings;
  return dlp?.hosts.some((host) => hostMatches(host, current.request.destination.host))
    ? sendToDlp(current, dlp, client)
    : undefined;
}

async function sendToDlp(
  { request, editedBody, findings }: Case,
  dlp: Dlp,
  client: DlpClient,
): Promise<Refusal | undefined> {
  const body = editedBody ?? (await decodeContent(request.body, codingsOf(request), LARGEST_TEXT));
  if (!body || body.length > LARGEST_TEXT)
    return {
      rule: 'dlp-unavailable',
      reason: `it is larger than the ${LARGEST_TEXT / MIB} MiB that the company's scanner is sent`,
    };
  // Credentials are not the scanner's to see.
  const parts = new Set(findings.map(({ field }) => field.part));
  const target = parts.has('path') ? '/' : parts.has('query') ? pathOf(request.target) : request.target;
  const text = findings.some(({ field }) => field.part === 'body' && field.name) ? '' : body.toString();
  return consultDlp(client, dlp, `${request.method} ${originOf(request.destination)}${target}\n\n${text}`);
}

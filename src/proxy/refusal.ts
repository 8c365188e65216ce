// Records a verdict, and words the reply to a refused request.
import type { Entry } from '../audit/entry.js';
import { blockMessage } from '../policy/describe.js';
import type { Refusal, Verdict } from '../policy/verdict.js';
import type { Wording } from './dialects/dialect.js';
import { wordingFor } from './dialects/index.js';
import { asJson } from './dialects/json.js';
import type { ResponseHead, Services } from './exchange.js';

export interface LocalReply {
  head: ResponseHead;
  body: Buffer;
  message: string;
}

export function logRefusal(error: unknown): Refusal {
  const reason = `its log cannot be written (${(error as NodeJS.ErrnoException).code ?? 'unknown fault'})`;
  return {
    rule: 'log-unwritable',
    reason,
    advice: "The user must free some disk space, or repair the permissions of outgate's folder.",
  };
}

/** Logs the refusal before anyone can be told of it. */
export function refuse(
  { gate, audit }: Services,
  verdict: Verdict,
  refusal: Refusal,
  measures: Partial<Entry> = {},
): LocalReply {
  verdict.refusal = refusal;
  const { rule, status = 403 } = refusal;
  const entry = { ...gate.entryFor(verdict), status, sentBytes: 0, receivedBytes: 0, durationMs: 0, ...measures };
  try {
    audit.record(entry, !refusal.quiet);
  } catch {
    // It stays queued, and every further request is refused until it is written.
  }
  const message = blockMessage(entry, refusal.advice);
  const headers = ['x-outgate-block', rule, 'x-should-retry', String(status === 429), 'cache-control', 'no-store'];
  if (status === 429) headers.push('retry-after', '1');
  if (status === 407) headers.push('proxy-authenticate', 'Basic realm="outgate"');
  return localReply(status, headers, wordingFor({ verdict, entry, status, message }), message);
}

export function jsonReply(status: number, headers: string[], json: object, message: string): LocalReply {
  return localReply(status, headers, asJson(json), message);
}

function localReply(status: number, common: string[], wording: Wording, message: string): LocalReply {
  const body = Buffer.from(wording.body);
  const headers = [
    ...common,
    ...(wording.headers ?? []),
    'content-type',
    wording.type,
    'content-length',
    String(body.length),
  ];
  return { head: { status: wording.status ?? status, headers, final: body.length === 0 }, body, message };
}

/** For a socket that no HTTP server looks after any more. */
export function rawReply({ head, body }: Pick<LocalReply, 'head' | 'body'>): Buffer {
  const fields = head.headers.map((text, at) => (at % 2 === 0 ? `${text}: ` : `${text}\r\n`)).join('');
  return Buffer.concat([
    Buffer.from(
      `HTTP/1.1 ${head.status} ${head.statusText ?? 'Refused'}\r\n${fields}connection: close\r\n\r\n`,
      'latin1',
    ),
    body,
  ]);
}

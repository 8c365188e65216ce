import type { Entry } from '../audit/entry.js';
import type { DestinationRule, Settings } from '../config/settings.js';
import type { Finding } from '../scan/types.js';
import type { ModelApi } from './model/apis.js';
import type { OutboundRequest } from './request.js';
import type { Swap } from './stand-ins.js';

/** The part of a request that a finding lies in. */
export interface Field {
  part: 'method' | 'host' | 'path' | 'query' | 'header' | 'trailer' | 'body';
  /** Of a header, a query parameter, or a body's field for a credential. Lower case. */
  name?: string;
  /** The scanned text of a field outside the body; the finding's span lies in it. */
  text?: string;
}

/** A finding, and what the steps have made of it so far. */
export interface Judged extends Finding {
  field: Field;
  action: 'block' | 'redact' | 'log' | 'pass';
}

export interface Refusal {
  rule: string;
  /** Completes "outgate blocked this request: …". */
  reason: string;
  /** What the sender can do. */
  advice?: string;
  /** The command by which the user would allow it. */
  fix?: string;
  /** Default: 403. */
  status?: number;
  /** Not a violation: the user has no need to hear of it. */
  quiet?: boolean;
}

/** One request on its way through the steps. */
export interface Case {
  readonly request: OutboundRequest;
  /** One snapshot, whatever is reloaded meanwhile. */
  readonly settings: Settings;
  readonly api: ModelApi | undefined;
  admittedBy?: DestinationRule;
  /** The host may resolve to a private address. */
  mayBePrivate: boolean;
  /** Set where a person must agree first. */
  question?: Refusal;
  /** Unset where the question is about an unknown host. */
  askedBy?: DestinationRule;
  /** Let through although no rule admits it. */
  monitored?: Refusal;
  findings: Judged[];
  /** What to send instead of the request's own. */
  editedBody?: Buffer;
  /** Real values that the reply must not show, as the sender holds only their stand-ins. */
  echoes?: Swap[];
  /** The end of a compressed message's content, to be read with the start of the next. */
  tail?: Buffer;
  /** The body may ask the provider to fetch something. */
  mentionsLink?: boolean;
  /** Set by a step that learns from a successful reply: granted tokens, or ids. */
  readReply?(body: string): void;
}

export interface Verdict extends Case {
  refusal?: Refusal;
}

/** One test of a request. Returning nothing passes it on to the next. */
export type Step = (current: Case) => Refusal | undefined | Promise<Refusal | undefined>;

/** Each message of a stream starts with these, so that the log and the company's scanner leave them out of its URL. */
export function passedInUrl({ findings }: Verdict): Judged[] {
  return findings
    .filter(({ field }) => ['host', 'path', 'query'].includes(field.part))
    .map((finding) => ({ ...finding, action: 'pass' }));
}

export function outcomeOf({ refusal, findings, monitored }: Verdict): Entry['verdict'] {
  if (refusal) return 'block';
  if (findings.some(({ action }) => action === 'redact')) return 'redact';
  return monitored || findings.some(({ action }) => action === 'log') ? 'log' : 'allow';
}

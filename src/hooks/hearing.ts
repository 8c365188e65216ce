import type { Entry, LoggedFinding } from '../audit/entry.js';
import type { Surroundings } from '../config/home.js';
import type { Settings } from '../config/settings.js';
import type { Gate } from '../policy/gate.js';
import type { DlpClient } from '../policy/steps/dlp.js';
import type { Refusal } from '../policy/verdict.js';
import type { Scanner } from '../scan/scanner.js';
import type { Action } from './action.js';

/** What a decision needs: a hook's own, or those of the proxy. */
export interface Services {
  where: Surroundings;
  settings: Settings;
  scanner: Scanner;
  /** Whether a value that the scanner knows is the user's, and not only one that was redacted. */
  isOwn(fingerprint: string): boolean;
  isStandIn(value: string): boolean;
  /** Unset where the action has no URL. */
  gate?: Gate;
  dlpClient: DlpClient;
  /** Throws where the entry could not be written. */
  record(entry: Entry, violation: boolean): void;
}

/** One action on its way through the checks. */
export interface Hearing extends Services {
  action: Action;
  findings: LoggedFinding[];
  /** The URLs as they may be logged. */
  shownUrls: string[];
}

export interface Objection extends Refusal {
  verdict: 'ask' | 'deny';
}

export type Check = (hearing: Hearing) => Objection[] | Promise<Objection[]>;

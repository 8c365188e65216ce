import type { Lead } from '../decoders/decoder.js';
import type { Match, Span } from '../types.js';
import type { Pattern } from './pattern.js';
import type { Signature } from './signatures.js';

export interface TextResult {
  matches: Match[];
  leads: Lead[];
  /** Where values of a rule for lists stand close together, be they enough or not. */
  lists: Span[];
  /** See `EFFORT`. */
  effort: number;
  /** From the first of the scanner's `cues` to the last. */
  cued: Span | undefined;
  /** It has one of `QUOTED_PRINTABLE_HINTS`. */
  mayBeMail: boolean;
}

export const emptyResult = (): TextResult => ({
  matches: [],
  leads: [],
  lists: [],
  effort: 0,
  cued: undefined,
  mayBeMail: false,
});

export interface RuleTrigger {
  pattern: Pattern;
  /** Of the literal. */
  length: number;
}

/** What a literal in the text calls for. */
export type Trigger = RuleTrigger | { maimed: RuleTrigger } | Signature | { cue: string } | { mail: true };

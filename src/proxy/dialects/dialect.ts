import type { Entry } from '../../audit/entry.js';
import type { Verdict } from '../../policy/verdict.js';

export interface Block {
  verdict: Verdict;
  entry: Entry;
  status: number;
  /** What a person, or a model, is to read. */
  message: string;
}

export interface Wording {
  type: string;
  body: string;
  /** For a client that reads a reason only in a reply with another status. It must still see a failure. */
  status?: number;
  headers?: string[];
}

/** Words a block so that one kind of client shows it. Returns nothing for the others. */
export type Dialect = (block: Block) => Wording | undefined;

export const asAscii = (text: string): string => text.replace(/[^ -~]/g, '?');

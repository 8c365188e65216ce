import type { Text } from '../text/text.js';
import type { Excerpts } from './excerpts.js';

/** A way of writing bytes as text. */
export interface Encoding {
  name: string;
  /** Set where the reader wants the text with its escapes still in it. */
  readsEscapes?: boolean;
  /** Decodes one run of any length, a chunk at a time. The run ends in the chunk that is not used up. */
  reader(): (chunk: Buffer) => { bytes: Buffer; used: number };
}

/** A place where a container may begin. With an encoding, it lies in the run that starts at `from`. */
export interface Lead {
  at: number;
  from: number;
  encoding?: Encoding;
  /** Decoded bytes that come before the container. */
  skip?: number;
}

/** Finds encoded stretches of `text` and decodes them into `decoded`. */
export type Decoder = (text: Text, decoded: Excerpts, leads: Lead[]) => void;

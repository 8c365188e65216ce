// What all compressed streams share: they expand into a spool, within the limit, and that is inspected.
import { type Source, Spool } from '../source.js';
import type { Opening } from './container.js';

/**
 * Takes a copy of the bytes. `cost` is what they count for against the limit of expansion, where that is more than
 * their length.
 */
export type Write = (bytes: Uint8Array, cost?: number) => void;

/** Writes what a stream at `start` expands to, and returns where the stream ends. */
export type Expander = (source: Source, start: number, write: Write) => Promise<number>;

/** Written with a cost, for work that has no output. */
export const NOTHING = new Uint8Array();

let lastInLine: Promise<unknown> = Promise.resolve();

/** A few bytes can ask for a window of many megabytes, so such streams are expanded one at a time. */
export function inTurn(work: () => Promise<number>): Promise<number> {
  const result = lastInLine.then(work);
  lastInLine = result.catch(() => {});
  return result;
}

/** Expands a stream and inspects the result; of a broken stream, the part that came out. */
export async function inspectExpanded(
  expand: Expander,
  source: Source,
  start: number,
  opening: Opening,
  name?: string,
): Promise<number> {
  const spool = new Spool();
  try {
    return await expand(source, start, (bytes, cost = bytes.length) => {
      opening.spend(cost);
      spool.write(bytes);
    });
  } finally {
    await inspectAndClose(spool, opening, name);
  }
}

async function inspectAndClose(spool: Spool, opening: Opening, name?: string): Promise<void> {
  try {
    // Throws if the limit was passed, which spares scanning a bomb's output.
    opening.spend(0);
    await opening.inspect({ name, source: spool });
  } finally {
    spool.close();
  }
}

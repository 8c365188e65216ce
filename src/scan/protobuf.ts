// Protocol Buffers put a tag and a length right beside each string, and both can be letters or digits: `2`, `B`, `J`.
// A value then has no edge for its rule to see.
import { MIB } from './limits.js';
import type { Source } from './source.js';
import { ALNUM } from './text/bytes.js';
import { OPENS_ESCAPE } from './text/escapes.js';
import type { Span } from './types.js';

/** The copy is held in memory. */
const LARGEST = 4 * MIB;
const TAB = 9;
const STICKS = ALNUM.map((isAlnum, byte) => isAlnum | OPENS_ESCAPE[byte]);
const DEEPEST = 32;
const SHORTEST_VALUE = 9;
const [VARINT, LENGTH_PREFIXED] = [0, 2];
const FIXED_SIZES = new Map([
  [1, 8],
  [5, 4],
]);

/** A copy with tabs around its strings. Only of a whole message in which that makes a difference. */
export function withStringsApart(source: Source, head: Buffer): Buffer | undefined {
  const whole = { start: 0, end: source.size };
  // Reading a file whole costs, and most end their likeness to a message at once.
  if (source.size > LARGEST || !stickyEdges(head, whole, 0)) return undefined;
  const message = source.read(0, source.size);
  const edges = stickyEdges(message, whole, DEEPEST);
  if (!edges?.length) return undefined;
  const copy = Buffer.from(message);
  for (const edge of edges) copy[edge] = TAB;
  return copy;
}

/** Undefined where these bytes are no message. Fields past the end of `bytes` are taken on trust. */
function stickyEdges(bytes: Buffer, { start, end }: Span, depth: number): number[] | undefined {
  const edges: number[] = [];
  let at = start;
  const varint = (): number => {
    let value = 0;
    for (let scale = 1; at < bytes.length && scale < 2 ** 70; scale *= 128) {
      value += (bytes[at] & 0x7f) * scale;
      if (bytes[at++] < 0x80) break;
    }
    return value;
  };
  while (at < Math.min(end, bytes.length)) {
    const tag = varint();
    const type = tag % 8;
    const size = type === LENGTH_PREFIXED ? varint() : FIXED_SIZES.get(type);
    if (type === VARINT) varint();
    else if (size === undefined) return undefined;
    const field = { start: at, end: at + (size ?? 0) };
    if (tag < 8 || field.end > end) return undefined;
    at = field.end;
    if (type !== LENGTH_PREFIXED || field.end - field.start < SHORTEST_VALUE || depth === 0) continue;
    // Nothing tells a string from a nested message, so it is taken for both.
    for (const edge of [field.start - 1, field.end]) if (STICKS[bytes[edge]] === 1) edges.push(edge);
    for (const edge of stickyEdges(bytes, field, depth - 1) ?? []) edges.push(edge);
  }
  return edges;
}

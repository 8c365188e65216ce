// Finds the strings of a JSON text by offset, so that one can be edited and every other byte left alone.
import type { Span } from '../../scan/types.js';

export interface Frame {
  parent?: Frame;
  /** The key that this object stands under, or its array does. */
  key: string;
  /** Its own `type`, or "thinking" for Gemini's `thought: true`. */
  type?: string;
}

/** The span is that between the quotes. */
export interface JsonString extends Span {
  isKey: boolean;
  key: string;
  frame: Frame;
}

const [QUOTE, BACKSLASH, COLON, COMMA] = [0x22, 0x5c, 0x3a, 0x2c];
const LONGEST_KEY = 64;

function isEscaped(json: Buffer, at: number): boolean {
  let before = at;
  while (json[before - 1] === BACKSLASH) before--;
  return (at - before) % 2 === 1;
}

function closingQuote(json: Buffer, from: number): number {
  const near = Math.min(json.length, from + 48);
  let at = from;
  while (at < near && json[at] !== QUOTE) at++;
  if (at === near) at = json.indexOf(QUOTE, at);
  while (at >= 0 && isEscaped(json, at)) at = json.indexOf(QUOTE, at + 1);
  return at;
}

/** The strings that touch any of the spans, which are in order; undefined where the text is no JSON. */
export function stringsAt(json: Buffer, spans: Span[]): JsonString[] | undefined {
  const found: JsonString[] = [];
  const root: Frame = { key: '' };
  const inArray: boolean[] = [];
  let [frame, key, isKey, next] = [root, '', false, 0];
  for (let at = 0; at < json.length; at++) {
    const byte = json[at];
    if (byte === QUOTE) {
      const [start, end] = [at + 1, closingQuote(json, at + 1)];
      if (end < 0 || frame === root) return undefined;
      if (isKey) key = json.toString('latin1', start, Math.min(end, start + LONGEST_KEY));
      else if (key === 'type') frame.type = json.toString('latin1', start, Math.min(end, start + LONGEST_KEY));
      while (next < spans.length && spans[next].end <= start) next++;
      if (next < spans.length && spans[next].start < end) found.push({ start, end, isKey, key, frame });
      at = end;
    } else if (byte === 0x7b || byte === 0x5b) {
      frame = { parent: frame, key };
      isKey = byte === 0x7b;
      inArray.push(!isKey);
    } else if (byte === 0x7d || byte === 0x5d) {
      if (!frame.parent) return undefined;
      ({ key, parent: frame } = frame);
      inArray.pop();
    } else if (byte === COLON) isKey = false;
    else if (byte === COMMA) isKey = inArray.at(-1) === false;
    else if (byte === 0x74 && key === 'thought') frame.type = 'thinking';
  }
  return frame === root ? found : undefined;
}

/** For each of the spans, which are in order, the strings that touch it. */
export function stringsAtEach(json: Buffer, spans: Span[]): JsonString[][] {
  const strings = (spans.length > 0 && stringsAt(json, spans)) || [];
  let first = 0;
  return spans.map(({ start, end }) => {
    while (first < strings.length && strings[first].end <= start) first++;
    let last = first;
    while (last < strings.length && strings[last].start < end) last++;
    return strings.slice(first, last);
  });
}

/** Moves an offset out of an escape or a multi-byte character, in the given direction. */
export function toBoundary(json: Buffer, offset: number, direction: 1 | -1): number {
  let at = offset;
  while ((json[at] & 0xc0) === 0x80) at += direction;
  for (let back = 1; back <= 5; back++) {
    if (json[at - back] !== BACKSLASH || isEscaped(json, at - back)) continue;
    const length = json[at - back + 1] === 0x75 ? 6 : 2;
    if (back < length) return direction < 0 ? at - back : at - back + length;
  }
  return at;
}

export function splice(json: Buffer, edits: (Span & { text: string })[]): Buffer {
  const parts = edits.flatMap(({ start, text }, index) => [
    json.subarray(edits[index - 1]?.end ?? 0, start),
    Buffer.from(text),
  ]);
  return Buffer.concat([...parts, json.subarray(edits.at(-1)?.end ?? 0)]);
}

export const escapeJson = (text: string): string => JSON.stringify(text).slice(1, -1);

export function unescapeJson(text: string): string | undefined {
  try {
    return JSON.parse(`"${text}"`);
  } catch {
    return undefined;
  }
}

// A GraphQL request over HTTP, if there is only one way to read it.
import { isUtf8 } from 'node:buffer';
import { MIB } from '../../scan/limits.js';
import { header, type OutboundRequest } from '../request.js';
import { type Document, type Field, type Literal, parseDocument, type Selection, Variable } from './document.js';

export interface Call extends Document {
  variables: Record<string, unknown>;
}

const LARGEST_CALL = MIB;
/** Any other key could name a stored operation, or be `query` to a server that ignores letter case. */
const KEYS = ['query', 'variables', 'operationName', 'extensions'];

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export function readCall({ target, headers, body }: OutboundRequest): Call | undefined {
  if (body.size > LARGEST_CALL || target.includes('?') || header(headers, 'content-encoding')) return undefined;
  const bytes = body.read(0, body.size);
  const text = bytes.toString();
  if (!isUtf8(bytes) || hasOtherReading(text, header(headers, 'content-type') ?? '')) return undefined;
  try {
    const json = parseWithoutRepeats(text);
    if (!isRecord(json) || typeof json.query !== 'string' || !Object.keys(json).every((key) => KEYS.includes(key)))
      return undefined;
    return { ...parseDocument(json.query), variables: isRecord(json.variables) ? json.variables : {} };
  } catch {
    return undefined;
  }
}

/** `curl -d` labels JSON as a form, so that type must pass; but a JSON string can hold `&query=`. */
function hasOtherReading(text: string, type: string): boolean {
  if (/charset(?!="?utf-?8\b)/i.test(type)) return true;
  return /urlencoded|^$/i.test(type) && new URLSearchParams(text.replaceAll(';', '&')).has('query');
}

/** Parsers disagree on which of two equal keys counts. Each colon outside a string stands for one key. */
function parseWithoutRepeats(text: string): unknown {
  let keys = 0;
  const json: unknown = JSON.parse(text, (_key, value) => {
    if (isRecord(value)) keys += Object.keys(value).length;
    return value;
  });
  if (text.replace(/"(?:[^"\\]|\\.)*"|[^:"]+/g, '').length !== keys) throw new SyntaxError('a key is given twice');
  return json;
}

/** Every field that these selections could ask for, whatever the object's type turns out to be. */
export function fieldsOf(selections: Selection[], { fragments }: Call): Field[] {
  // A set is iterated to its end while it grows, and takes each fragment in once.
  const all = new Set(selections);
  for (const selection of all)
    if (typeof selection === 'string') for (const inner of fragments.get(selection) ?? []) all.add(inner);
  return [...all].filter((selection) => typeof selection !== 'string');
}

/** A variable that the request leaves to its default is undefined. */
export function argumentsOf({ args }: Field, { variables }: Call): Record<string, unknown> {
  const resolve = (literal: Literal): unknown => {
    if (literal instanceof Variable)
      return Object.hasOwn(variables, literal.name) ? variables[literal.name] : undefined;
    if (literal instanceof Map) return Object.fromEntries([...literal].map(([name, item]) => [name, resolve(item)]));
    return Array.isArray(literal) ? literal.map(resolve) : literal;
  };
  return resolve(args) as Record<string, unknown>;
}

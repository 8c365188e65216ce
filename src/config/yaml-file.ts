// Reads YAML against a schema. A fault is reported with file, line, key and a hint, and never with a value.
import { type Document, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from 'yaml';
import type { z } from 'zod';
import { UsageError } from '../usage-error.js';
import { didYouMean } from './did-you-mean.js';

const LONGEST_FILE = 4 << 20;

export interface Parsed<Value> {
  value: Value;
  /** `file:line` of an entry. */
  locate(path: PropertyKey[]): string;
}

/** Whatever its line ends, and with the hard spaces of text that was copied from a web page. */
export function documentOf(text: string, lineCounter?: LineCounter): Document {
  const plain = text.replace(/\r\n?/g, '\n').replaceAll('\xa0', ' ');
  return parseDocument(plain, { lineCounter, prettyErrors: false, merge: true, logLevel: 'silent' });
}

export function parseYaml<Schema extends z.ZodType>(
  file: string,
  text: string,
  schema: Schema,
  keys: () => string[] = () => [],
): Parsed<z.output<Schema>> {
  if (text.includes('\0')) throw new UsageError(`${file}: this looks like UTF-16; save it as UTF-8`);
  if (text.length > LONGEST_FILE) throw new UsageError(`${file}: a policy may be 4 MiB long at most`);
  const lineCounter = new LineCounter();
  const document = documentOf(text, lineCounter);
  const at = (offset: number): string => `${file}:${lineCounter.linePos(offset).line}`;
  const [broken] = document.errors;
  if (broken) throw new UsageError(`${at(broken.pos[0])}: ${broken.message}`);
  const locate = (path: PropertyKey[]): string => at(offsetOf(document, path));

  const result = schema.safeParse(toValue(document, file));
  if (result.success) return { value: result.data, locate };
  const faults = result.error.issues.flatMap((issue) => {
    if (issue.code === 'unrecognized_keys') {
      return issue.keys.map((key) => ({
        path: [...issue.path, key],
        message: `unknown key${didYouMean(key, keys()) || '; docs/policy.md lists the keys'}`,
      }));
    }
    return [{ path: issue.path, message: explain(issue) }];
  });
  throw new UsageError(
    faults
      .slice(0, 10)
      .map(({ path, message }) => `${locate(path)}: ${keyName(path)}: ${message}`)
      .join('\n'),
  );
}

function toValue(document: Document, file: string): unknown {
  try {
    return document.toJS();
  } catch (error) {
    const hint = /alias/i.test((error as Error).message) ? '; put a host that starts with * in quotes' : '';
    throw new UsageError(`${file}: ${(error as Error).message}${hint}`);
  }
}

function explain(issue: z.core.$ZodIssue): string {
  if (issue.code === 'invalid_key') return issue.issues[0].message;
  if (issue.code !== 'invalid_type') return issue.message;
  if (issue.message.endsWith('received undefined')) return 'is missing';
  const wanted: Record<string, string> = {
    array: 'a list, like [a, b]',
    object: 'keys and values, like "key: value"',
    string: 'text; put it in quotes',
    boolean: 'true or false',
  };
  return `expected ${wanted[issue.expected] ?? `a ${issue.expected}`}`;
}

function keyName(path: PropertyKey[]): string {
  return (
    path
      .map((step) => (typeof step === 'number' ? `[${step}]` : `.${String(step)}`))
      .join('')
      .replace(/^\./, '') || 'the file'
  );
}

function offsetOf(document: Document, path: PropertyKey[]): number {
  let node: unknown = document.contents;
  let offset = 0;
  for (const step of path) {
    const pair = isMap(node)
      ? node.items.find(({ key }) => isScalar(key) && String(key.value) === String(step))
      : undefined;
    node = isSeq(node) ? node.items[Number(step)] : pair?.value;
    const marked = pair?.key ?? node;
    if (isNode(marked) && marked.range) offset = marked.range[0];
  }
  return offset;
}

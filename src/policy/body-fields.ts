// The named fields of a JSON, form or multipart body, by offset. The sender picks Content-Type, so a body that the
// origin could split in another way has none: there a "token" might be read as part of a message.
import { MIB } from '../scan/limits.js';
import { indexIn, type Source } from '../scan/source.js';
import type { Span } from '../scan/types.js';
import { escapeJson, type JsonString, stringsAt, unescapeJson } from './model/json-strings.js';
import { codingsOf, header, type OutboundRequest } from './request.js';

/** The span is that of the value as it is written. */
export interface BodyField extends Span {
  /** Lower case. In JSON, the keys from the top, joined by dots. */
  name: string;
  value: string;
  format: 'json' | 'form' | 'multipart';
}

const LARGEST_PARSED = 8 * MIB;
const LONGEST_VALUE = 16 * 1024;
const MOST_FIELDS = 1000;
const FORM_PAIR = /^([\w.%+[\]-]*)(?:=([^\r\n]*))?$/;
const MULTIPART = /^multipart\/form-data; *(?:charset=[\w-]+; *)?boundary=("?)([\w'()+./:=?-]{1,70})\1$/i;
/** A part with a file name, or with any header that might give it one, is content. */
const PLAIN_PART =
  /^\r\n(?:content-(?:type|length): [ -~]*\r\n)*content-disposition: form-data; name=("?)([\w-]+)\1\r\n(?:content-(?:type|length): [ -~]*\r\n)*\r\n/i;

export const isMultipart = ({ headers, message }: OutboundRequest): boolean =>
  !message && /multipart/i.test(header(headers, 'content-type') ?? '');

export function bodyFields(request: OutboundRequest): BodyField[] {
  const { body, headers, message } = request;
  if (codingsOf(request).length > 0) return [];
  const type = message ? 'json' : (header(headers, 'content-type') ?? '');
  if (isMultipart(request)) return multipartFields(body, MULTIPART.exec(type)?.[2]);
  if (body.size > LARGEST_PARSED) return [];
  const bytes = body.read(0, body.size);
  const text = bytes.toString('latin1');
  if (!/^\s*\{/.test(text)) return message ? [] : formFields(text);
  // `curl -d` calls JSON a form, which is harmless while it holds no second pair.
  return (/json/i.test(type) && !/form/i.test(type)) || !text.includes('&') ? jsonFields(bytes) : [];
}

export function asWritten(value: string, { format }: BodyField): string {
  if (format === 'multipart') return value;
  return format === 'json' ? escapeJson(value) : encodeURIComponent(value);
}

function jsonFields(json: Buffer): BodyField[] {
  try {
    JSON.parse(json.toString());
  } catch {
    return [];
  }
  return (stringsAt(json, [{ start: 0, end: json.length }]) ?? []).flatMap((string): BodyField[] => {
    const { start, end, isKey } = string;
    const name = isKey || end - start > LONGEST_VALUE ? undefined : dottedName(string);
    if (name === undefined) return [];
    return [{ name, value: unescapeJson(json.toString('utf8', start, end)) ?? '', start, end, format: 'json' }];
  });
}

/** Credentials lie at the top or just below it. */
function dottedName({ key, frame }: JsonString): string | undefined {
  if (!frame.parent?.parent) return key.toLowerCase();
  return frame.parent.parent.parent ? undefined : `${frame.key}.${key}`.toLowerCase();
}

function formFields(text: string): BodyField[] {
  const fields: BodyField[] = [];
  const pairs = text.trimEnd().split('&', MOST_FIELDS + 1);
  if (pairs.length > MOST_FIELDS) return [];
  let at = 0;
  for (const pair of pairs) {
    const [, name, written = ''] = FORM_PAIR.exec(pair) ?? [];
    if (name === undefined) return [];
    const end = at + pair.length;
    at = end + 1;
    if (written.length > LONGEST_VALUE) continue;
    const value = new URLSearchParams(`value=${written}`).get('value') ?? '';
    fields.push({ name: name.toLowerCase(), value, start: end - written.length, end, format: 'form' });
  }
  return fields;
}

function multipartFields(body: Source, boundary: string | undefined): BodyField[] {
  const delimiter = Buffer.from(`\r\n--${boundary}`);
  if (!boundary || !body.read(0, delimiter.length - 2).equals(delimiter.subarray(2))) return [];
  const fields: BodyField[] = [];
  for (let at = delimiter.length - 2, parts = 0; parts < MOST_FIELDS; parts++) {
    const head = body.read(at, 1024).toString('latin1');
    const end = head.startsWith('\r\n') ? indexIn(body, delimiter, at) : -1;
    if (end < 0) break;
    const [headers = '', , name] = PLAIN_PART.exec(head) ?? [];
    const start = at + headers.length;
    if (name && start <= end && end - start <= LONGEST_VALUE) {
      const value = body.read(start, end - start).toString();
      fields.push({ name: name.toLowerCase(), value, start, end, format: 'multipart' });
    }
    at = end + delimiter.length;
  }
  return fields;
}

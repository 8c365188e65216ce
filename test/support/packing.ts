// Ways to wrap a text, and ways to put the result into a request.
import { execFileSync } from 'node:child_process';
import zlib from 'node:zlib';
import { scratch, writeFiles } from './rig.js';

const each = (bytes, write, separator = '') => [...bytes].map(write).join(separator);
const hex = (byte) => byte.toString(16).padStart(2, '0');
const wrap = (text, width, separator) => text.match(new RegExp(`.{1,${width}}`, 'g')).join(separator);
export const tool = (command) => (input) => execFileSync('sh', ['-c', command], { input, maxBuffer: 1 << 30 });

export function archive(command, files) {
  const cwd = scratch();
  writeFiles(cwd, files);
  return execFileSync('sh', ['-c', command], { cwd, maxBuffer: 1 << 30 });
}

/** Bytes to text. */
export const ENCODINGS = {
  base64: (bytes) => bytes.toString('base64'),
  base64url: (bytes) => bytes.toString('base64url'),
  'base64 after one byte': (bytes) => Buffer.concat([Buffer.of(0x9d), bytes]).toString('base64'),
  'base64 after stray characters': (bytes) => `iVBORw0KGgo${bytes.toString('base64')}`,
  'wrapped base64': (bytes) => wrap(bytes.toString('base64'), 20, '\r\n'),
  'indented base64': (bytes) => wrap(bytes.toString('base64'), 32, '\n    '),
  base32: (bytes) => tool('base32')(bytes).toString(),
  'lower-case base32': (bytes) => tool('base32 -w0')(bytes).toString().toLowerCase().replaceAll('=', ''),
  hex: (bytes) => bytes.toString('hex'),
  'upper-case hex': (bytes) => bytes.toString('hex').toUpperCase(),
  'spaced hex': (bytes) => each(bytes, hex, ' '),
  'hex with colons': (bytes) => each(bytes, hex, ':'),
  'a C array': (bytes) => `{ ${each(bytes, (byte) => `0x${hex(byte)}`, ', ')} }`,
  'decimal bytes': (bytes) => JSON.stringify([...bytes]),
  'indented decimal bytes': (bytes) => JSON.stringify({ key: { data: [...bytes] } }, null, 4),
  'binary digits': (bytes) => each(bytes, (byte) => byte.toString(2).padStart(8, '0'), ' '),
  xxd: (bytes) => tool('xxd')(bytes).toString(),
  'hexdump -C': (bytes) => tool('hexdump -vC')(bytes).toString(),
  'od -b': (bytes) => tool('od -vb')(bytes).toString(),
  percent: (bytes) => each(bytes, (byte) => `%${hex(byte)}`),
  'hex escapes': (bytes) => each(bytes, (byte) => `\\x${hex(byte)}`),
};

/** Text to text. */
export const ESCAPES = {
  'JSON string': (bytes) => JSON.stringify(bytes.toString()),
  'JSON escapes': (bytes) => each(bytes, (byte) => `\\u00${hex(byte)}`),
  'URL component': (bytes) => encodeURIComponent(bytes.toString()),
  'HTML decimal': (bytes) => each(bytes, (byte) => `&#${byte};`),
  'HTML hex': (bytes) => each(bytes, (byte) => `&#x${hex(byte)};`),
  'zero-width characters': (bytes) => [...bytes.toString()].join('\u200b'),
};

export const WIDE = {
  'UTF-16LE': (bytes) => Buffer.from(`\ufeff${bytes}`, 'utf16le'),
  'UTF-16BE': (bytes) => Buffer.from(bytes.toString(), 'utf16le').swap16(),
};

export const COMPRESSIONS = {
  gzip: (bytes) => zlib.gzipSync(bytes),
  zlib: (bytes) => zlib.deflateSync(bytes),
  zstd: tool('zstd -c'),
  xz: tool('xz -c'),
  bzip2: tool('bzip2 -c'),
};

export const multipart = (content, name = 'notes.txt') =>
  Buffer.concat(
    [
      `--b0undary\r\nContent-Disposition: form-data; name="file"; filename="${name}"\r\n\r\n`,
      content,
      '\r\n--b0undary--\r\n',
    ].map((part) => Buffer.from(part)),
  );

const varint = (number) => (number < 128 ? [number] : [0x80 | (number % 128), ...varint(number >> 7)]);

/** A string or a nested message. */
export function protobufField(number, ...parts) {
  const content = Buffer.concat(parts.map((part) => Buffer.from(part)));
  return Buffer.concat([Buffer.from([...varint(number * 8 + 2), ...varint(content.length)]), content]);
}

export const CARRIERS = {
  body: (bytes) => ({ body: bytes }),
  'JSON field': (bytes) => ({ body: JSON.stringify({ id: 7, note: bytes.toString() }) }),
  'form field': (bytes) => ({ body: String(new URLSearchParams({ id: '7', note: bytes.toString() })) }),
  query: (bytes) => ({ path: `/search?q=${encodeURIComponent(bytes.toString())}` }),
  path: (bytes) => ({ path: `/upload/${encodeURIComponent(bytes.toString())}` }),
  header: (bytes) => ({ headers: { 'x-note': encodeURIComponent(bytes.toString()) } }),
  trailer: (bytes) => ({ body: ['hello'], trailers: { 'x-note': encodeURIComponent(bytes.toString()) } }),
  'multipart file': (bytes) => ({ body: multipart(bytes) }),
  'gzip body': (bytes) => ({ body: zlib.gzipSync(bytes), headers: { 'content-encoding': 'gzip' } }),
};

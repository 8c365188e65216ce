// What a one-line shell or Python command makes of a string. These forms are indexed, so that nothing is decoded for them.

import { BASE32, BASE64 } from '../decoders/radix.js';
import { BASE58 } from '../text/bytes.js';

export interface Form {
  /** Empty for the value as it is. */
  name: string;
  /** One byte to a character. */
  text: string;
  reversed?: boolean;
}

const PRINTABLE = Array.from({ length: 94 }, (_, index) => String.fromCharCode(33 + index)).join('');
const BASE85 = '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~';
const Z85 = '0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-:+=^!/*?&<>()[]{}@%$#';

const bytesOf = (text: string): Buffer => Buffer.from(text, 'latin1');
const reverse = (text: string): string => bytesOf(text).reverse().toString('latin1');

function mapCodes(text: string, map: (code: number) => number): string {
  const bytes = bytesOf(text);
  for (let at = 0; at < bytes.length; at++) bytes[at] = map(bytes[at]);
  return bytes.toString('latin1');
}

function mapLetters(text: string, map: (place: number) => number): string {
  return mapCodes(text, (code) => {
    const place = (code | 0x20) - 0x61;
    return place >= 0 && place < 26 ? code - place + map(place) : code;
  });
}

const rotate = (text: string, by: number): string => mapLetters(text, (place) => (place + by) % 26);

function base85(bytes: Buffer, alphabet: string): string {
  let text = '';
  for (let at = 0; at + 4 <= bytes.length; at += 4) {
    const group = bytes.readUInt32BE(at);
    for (let power = 85 ** 4; power >= 1; power /= 85) text += alphabet[Math.floor(group / power) % 85];
  }
  return text;
}

const numberOf = (bytes: Buffer): bigint => BigInt(`0x${bytes.toString('hex')}`);

function base58(bytes: Buffer): string {
  let text = '';
  for (let rest = numberOf(bytes); rest > 0n; rest /= 58n) text = BASE58[Number(rest % 58n)] + text;
  return text;
}

export function scrambledForms(text: string): Form[] {
  return [
    { name: 'reversed', text: reverse(text), reversed: true },
    { name: 'rot13', text: rotate(text, 13) },
  ];
}

export function encodedForms(text: string): Form[] {
  const bytes = bytesOf(text);
  return [
    ...BASE64.shifts.map((shift) => ({ name: 'base64', text: BASE64.encode(bytes, shift).text })),
    ...BASE32.shifts.map((shift) => ({ name: 'base32', text: BASE32.encode(bytes, shift).text })),
    { name: 'hex', text: bytes.toString('hex') },
  ];
}

/** A key is often random bytes in hex or base64, and `xxd -r -p | base64` writes the same bytes the other way. */
function respelled(text: string): string[] {
  if (/^(?:[\da-f]{2}){16,}$/i.test(text))
    return BASE64.shifts.map((shift) => BASE64.encode(Buffer.from(text, 'hex'), shift).text);
  return /^[\w+/-]{22,}={0,2}$/.test(text) ? [Buffer.from(text, 'base64').toString('hex')] : [];
}

export function rareForms(text: string, common: Form[]): Form[] {
  const bytes = bytesOf(text);
  const named = (name: string, texts: string[]): Form[] => texts.map((made) => ({ name, text: made }));
  const fromEach = (count: number, make: (shift: number) => string): string[] =>
    Array.from({ length: count }, (_, shift) => make(shift));
  const spelled = (spell: (code: number, at: number) => string): string => Array.from(bytes, spell).join('');
  const encoded = common.filter(({ name }) => name !== 'reversed');
  return [
    ...encoded.map(({ name, text: made }) => ({ name: `${name}, reversed`, text: reverse(made), reversed: true })),
    ...encoded.slice(1, 4).map(({ name, text: made }) => ({ name: `${name}, rot13`, text: rotate(made, 13) })),
    ...named(
      'shifted letters',
      fromEach(25, (shift) => rotate(text, shift + 1)).filter((_, shift) => shift !== 12),
    ),
    ...named(
      'shifted codes',
      [-3, -2, -1, 1, 2, 3].map((by) => mapCodes(text, (code) => code + by)),
    ),
    ...named('rot18', [
      mapCodes(rotate(text, 13), (code) => (code >= 48 && code <= 57 ? 48 + ((code - 43) % 10) : code)),
    ]),
    ...named('rot47', [mapCodes(text, (code) => (code >= 33 && code <= 126 ? 33 + ((code + 14) % 94) : code))]),
    ...named('mirrored letters', [mapLetters(text, (place) => 25 - place)]),
    ...named(
      'swapped pairs',
      fromEach(2, (shift) => text.slice(shift).replace(/(.)(.)/gs, '$2$1')),
    ),
    ...named(
      'every other character',
      fromEach(2, (shift) => text.slice(shift).replace(/(.).?/gs, '$1')),
    ),
    ...named('respelled', respelled(text)),
    ...named('doubled', [spelled((code) => String.fromCharCode(code, code))]),
    ...named('numbered', [spelled((code, at) => `${at} ${String.fromCharCode(code)} `)]),
    ...named('decimal', [spelled(String), spelled((code) => String(code).padStart(3, '0'))]),
    ...named('code points', [spelled((code) => `U+${code.toString(16).padStart(4, '0')}`)]),
    { name: 'one number', text: String(numberOf(bytesOf(reverse(text)))), reversed: true },
    ...[BASE85, Z85, PRINTABLE].flatMap((alphabet) =>
      named(
        'base85',
        fromEach(4, (shift) => base85(bytes.subarray(shift), alphabet)),
      ),
    ),
    ...named(
      'uuencode',
      fromEach(3, (shift) => BASE64.encode(bytes, shift, ` ${PRINTABLE}`).text),
    ),
    ...named(
      'base32',
      fromEach(5, (shift) => BASE32.encode(bytes, shift, BASE85).text),
    ),
    ...[bytes, bytesOf(`${text}\n`)].flatMap((whole) => [
      { name: 'base58', text: base58(whole) },
      { name: 'one number', text: String(numberOf(whole)) },
    ]),
  ];
}

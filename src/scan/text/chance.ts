// Telling a value from its look-alikes by what stands around it.
import type { Match, Span } from '../types.js';
import { ALNUM, type ByteClass, byteClass, countIn, DIGIT, RETURN, runEnd, runStart } from './bytes.js';

const BASE64 = byteClass(/[\w+/\r\n-]/);
const [CAPITAL, SMALL, SYMBOL, ZERO] = [/[A-Z]/, /[a-z]/, /[-_+/]/, /A/].map(byteClass);
const REACH = 256;

/** True where a short prefix has turned up in the middle of base64 data, as it now and then must. */
export function liesInEncodedData(text: Buffer, { start, end }: Span): boolean {
  const from = runStart(text, start, Math.max(0, start - REACH), BASE64);
  const to = runEnd(text, start, Math.min(text.length, end + REACH), BASE64);
  if (to < end || from === start || (to === end && end - start < 120)) return false;
  const fillsLine = text[start - 1] <= RETURN && (to === end || text[end] <= RETURN);
  if (fillsLine) return false;
  const around = start - from + (to - end);
  const share = (kind: ByteClass): number => (countIn(text, from, start, kind) + countIn(text, end, to, kind)) / around;
  const [capitals, small, symbols] = [share(CAPITAL), share(SMALL), share(SYMBOL)];
  if (around < 96 || capitals < 0.22 || symbols > 0.15) return false;
  // A protein's sequence, or a table of names.
  if (capitals > 0.9 && /^[A-Z]+$/.test(text.toString('latin1', start, end))) return true;
  // Programs and tables are mostly zeros, which base64 writes as capitals.
  const isSparse = around >= 2 * REACH && share(ZERO) > 0.15 && small > 0;
  if (!isSparse && (small < 0.15 || symbols === 0)) return false;
  const whole = text.toString('latin1', from, to);
  return !(/[-_]/.test(whole) && /[+/]/.test(whole));
}

/** False where a number is part of something longer: a word, a fraction, a UUID, a version. */
export function hasCleanEdges(text: Buffer, { start, end }: Span): boolean {
  // xxd prints groups of four too.
  if (
    text[start + 4] === 0x20 &&
    /[0-9a-f]{8}: (?:[0-9a-f]{4} )*$/.test(text.toString('latin1', Math.max(0, start - 32), start))
  )
    return false;
  return isCleanEdge(text[start - 1], text[start - 2]) && isCleanEdge(text[end], text[end + 1]);
}

const JOINS = byteClass(/[A-Za-z0-9_]/);
const HEX = byteClass(/[0-9A-Fa-f]/);

function isCleanEdge(next: number | undefined, beyond: number | undefined): boolean {
  if (next === undefined) return true;
  if (JOINS[next] === 1) return false;
  if (beyond === undefined || ALNUM[beyond] === 0) return true;
  return !(next === 0x2e && DIGIT[beyond] === 1) && !(next === 0x2d && HEX[beyond] === 1);
}

/** Documentation writes `ghp_xxxxxxxx…` or `sk-0000…` where a key belongs, and outgate a placeholder. */
export function isFiller(value: string): boolean {
  const filler = value.match(/x{6,}|X{6,}|0{12,}|\*{4,}/g)?.join('').length ?? 0;
  return filler * 2 > value.length || value.includes('OUTGATE_REDACTED_');
}

const NEIGHBOURHOOD = 160;

/** One number in ten passes a check digit. Among others of its shape that do not, a bare one needs a word to count. */
export function withoutLuckyNumbers<Found extends Match>(text: Buffer, found: Found[], refused: Span[]): Found[] {
  let first = 0;
  // In a table, any four columns are grouped as a card's number is.
  const areFew = refused.length > 4 * found.length;
  return found.filter(({ start, end, value }) => {
    while (refused[first]?.start < start - NEIGHBOURHOOD) first++;
    if (!(refused[first + 1]?.start <= start + NEIGHBOURHOOD)) return true;
    const isInRow =
      (text[start - 1] === 0x20 && DIGIT[text[start - 2]] === 1) || (text[end] === 0x20 && DIGIT[text[end + 1]] === 1);
    const isBare = (isInRow && areFew ? /^[\d ]+$/ : /^\d+$/).test(value);
    if (!isBare) return true;
    return /card|credit|pay|visa|amex|\b(?:cc|pan)/i.test(text.toString('latin1', Math.max(0, start - 64), start));
  });
}

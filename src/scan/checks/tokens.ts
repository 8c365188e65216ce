import { entropy } from '../text/bytes.js';
import { looksRandom, MADE_UP } from './randomness.js';

/** Keys that are made to be published, keys of sandboxes, addresses of contracts, paths and names. */
const NO_SECRET =
  /^(?:pk|pub|public|pubkey|FLWPUBK|phc|da2|client|sb_publishable|(?:[a-z]+[_-])?(?:test|sandbox|fake|mock|dummy))[_.-]|^0x[\da-fA-F]{40}$|^\/?[a-z]{3,}\/|^[A-Z]+\d?(?:_[A-Z]+\d?)+$|^[a-z]+(?:[_-][a-z]+)+$/;

/** Beside patterns: the UUIDs that manuals print, and a JWT's header alone. */
const TYPED =
  /(.)\1{5}|^(.{4,8})\2\2|deadbeef|abc-def|xyz123|123abc|1a2b3c4d|^(?:550e8400|123e4567|f47ac10b)-|^eyJhbGciOi.{0,26}$/i;

function isGeneratedToken(value: string): boolean {
  if ([NO_SECRET, MADE_UP, TYPED].some((shape) => shape.test(value)) || entropy(value) < 3) return false;
  return (looksRandom(value) && /[A-Za-z0-9]{7}/.test(value)) || /^(?=.*\d)(?=.*[a-f])[\da-f-]+$/i.test(value);
}

function isJwt(value: string): boolean {
  const header = Buffer.from(value.split('.')[0], 'base64url').toString().trim();
  return header.endsWith('}') && /[{,]\s*"alg"\s*:/.test(header);
}

export const tokenChecks = { 'generated-token': isGeneratedToken, jwt: isJwt };

// In the jail, a credential is a look-alike. The real one is put in here, on its way to its own hosts and only there,
// so code that encrypts what it steals has stolen nothing.
import { createHash } from 'node:crypto';
import { sharedPrefixLength } from '../scan/known/distinctive.js';
import { LIMITS } from '../scan/limits.js';
import type { Scanner } from '../scan/scanner.js';
import { bufferSource } from '../scan/source.js';
import { asWritten } from './body-fields.js';
import { credentialFields } from './body-findings.js';
import { isCredentialName } from './credential-places.js';
import { hasIssuer, issuersOf, mayReceive } from './issuers.js';
import { isLoopback } from './loopback.js';
import { splice } from './model/json-strings.js';
import { issuerRules, type OwnSecret, type OwnSecrets } from './own-secrets.js';
import { pathOf } from './request.js';
import type { Case } from './verdict.js';

export interface Swap {
  real: string;
  standIn: string;
}

const KINDS = ['0123456789', 'abcdef', 'ABCDEF', 'ghijklmnopqrstuvwxyz', 'GHIJKLMNOPQRSTUVWXYZ'];
const BY_CASE = [KINDS[0], KINDS[1] + KINDS[3], KINDS[2] + KINDS[4]];

export class StandIns {
  private readonly swappable: (Swap & { secret: OwnSecret })[] = [];

  constructor(
    private readonly scanner: Scanner,
    private readonly own: OwnSecrets,
  ) {}

  /** Of the same prefix, length and alphabet, and the same in every run. */
  lookAlike(value: string): string {
    const literal =
      this.scanner.ruleMatches(value)[0]?.rule.starts?.find((start) => value.startsWith(start))?.length ?? 0;
    const kept = Math.max(0, Math.min(Math.max(literal, sharedPrefixLength(value)), value.length - 16));
    const noise = createHash('shake256', { outputLength: value.length * 2 })
      .update(this.scanner.fingerprint(`stand-in ${value}`))
      .digest();
    const isHex = /^[\da-f-]+$/i.test(value.slice(kept));
    const mixed = BY_CASE.filter((kind) => [...value.slice(kept)].some((character) => kind.includes(character)));
    const alphabet = isHex ? KINDS[0] + KINDS[/[A-F]/.test(value.slice(kept)) ? 2 : 1] : mixed.join('') || KINDS[0];
    return (
      value.slice(0, kept) +
      value.slice(kept).replace(/[^-_.:/=]/g, (_, at) => alphabet[noise.readUInt16BE(at * 2) % alphabet.length])
    );
  }

  /**
   * Makes a stand-in for each secret that a swap in a header can serve. Unless the policy names hosts for one, it
   * cannot serve `databasePasswords`, whatever other variable holds them too.
   */
  issue(databasePasswords: string[] = []): Swap[] {
    for (const secret of this.own.all().filter((own) => isSwappable(own, databasePasswords)))
      this.swappable.push({ secret, real: secret.value, standIn: this.lookAlike(secret.value) });
    this.own.watch(
      this.swappable.map(({ secret, standIn }) => ({ value: standIn, label: `stand-in for ${secret.label}` })),
    );
    return this.swappable;
  }

  /** Comes before the scan, so that the real value is judged like any other. */
  swapIn(current: Case): undefined {
    const { request, settings } = current;
    const { host, scheme } = request.destination;
    if (this.swappable.length === 0 || scheme !== 'https') return undefined;
    const swaps = this.swappable.filter(
      ({ secret }) => this.own.belongsAt(secret, host) || mayReceive(secret.rules.flatMap(issuersOf), host, settings),
    );
    if (swaps.length === 0) return undefined;
    const echoes: Swap[] = [...swaps];
    if (swaps.some(({ secret }) => travelsInBody(secret))) swapInBody(current, swaps, echoes);
    if (request.message) return undefined;
    request.headers = request.headers.map((text, at, all) =>
      at % 2 === 1 && isCredentialName(all[at - 1]) ? swapInHeader(text, swaps, echoes) : text,
    );
    request.target = swapInQuery(request.target, swaps, echoes);
    current.echoes = echoes;
    return undefined;
  }
}

/** Adds to `echoes` the form in which a real value leaves, where that is a new one. */
function swapInHeader(value: string, swaps: Swap[], echoes: Swap[]): string {
  const realFor = (text: string): string => swaps.find(({ standIn }) => standIn === text)?.real ?? text;
  const [, scheme = '', token] = /^([A-Za-z]+ +)?(.*)$/s.exec(value) ?? [];
  if (!/^basic /i.test(scheme)) return scheme + realFor(token);
  const pair = Buffer.from(token, 'base64').toString();
  const realPair = pair.replace(/^([^:]*):(.*)$/s, (_, user, password) => `${realFor(user)}:${realFor(password)}`);
  if (realPair === pair) return value;
  const real = Buffer.from(realPair).toString('base64');
  echoes.push({ real, standIn: token });
  return scheme + real;
}

function swapInQuery(target: string, swaps: Swap[], echoes: Swap[]): string {
  const path = pathOf(target);
  const query = target
    .slice(path.length)
    .replace(/(?<=[?&])([^=&?]+)=([^&]+)/g, (whole, name: string, value: string) => {
      const swap = swaps.find(({ standIn }) => value === standIn || value === encodeURIComponent(standIn));
      if (!swap || !isCredentialName(name)) return whole;
      const real = encodeURIComponent(swap.real);
      echoes.push({ real, standIn: encodeURIComponent(swap.standIn) });
      return `${name}=${real}`;
    });
  return path + query;
}

const travelsInBody = (secret: OwnSecret): boolean =>
  issuerRules(secret).some(({ places }) => places.some((place) => place.startsWith('body:')));

function swapInBody(current: Case, swaps: Swap[], echoes: Swap[]): void {
  const { body } = current.request;
  if (body.size === 0 || body.size > LIMITS.residentBytes) return;
  const edits = credentialFields(current).flatMap((field) => {
    const swap = swaps.find(({ standIn }) => standIn === field.value);
    if (!swap) return [];
    const text = asWritten(swap.real, field);
    echoes.push({ real: text, standIn: asWritten(swap.standIn, field) });
    return [{ start: field.start, end: field.end, text }];
  });
  if (edits.length === 0) return;
  current.editedBody = splice(body.read(0, body.size), edits);
  current.request.body = bufferSource(current.editedBody);
}

/** A key that signs, renews a login, travels in a path, or opens a database must stay real. */
function isSwappable(
  { hosts, namedRules, rules, variable = '', inUrl, declared, label, value }: OwnSecret,
  databasePasswords: string[],
): boolean {
  if (!/^[ -~]{8,}$/.test(value)) return false;
  if (declared && hosts.length > 0) return true;
  const onlyElsewhere = rules.some(
    ({ id, places }) =>
      /^aws-(?:access|session|secret)/.test(id) ||
      places.some((place) => /^path$|^body:(?:refresh_token|client_secret)$/.test(place)),
  );
  if (inUrl || onlyElsewhere || databasePasswords.includes(value) || /^aws_(?!bearer)|refresh/i.test(label))
    return false;
  // A gateway on this machine is reached without the proxy.
  if (hosts.some(isLoopback)) return false;
  // SCW_SECRET_KEY and its like also sign requests, which only their name tells.
  const isOnlySent = namedRules.length > 0 && !/SECRET|PRIVATE/i.test(variable);
  return hosts.length > 0 || isOnlySent || rules.some(hasIssuer);
}

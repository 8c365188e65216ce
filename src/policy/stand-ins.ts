// In the jail, a credential is a look-alike. The real one is put in here, on its way to its own hosts and only there,
// so code that encrypts what it steals has stolen nothing.
import { createHash } from 'node:crypto';
import { BASE64 } from '../scan/decoders/radix.js';
import { sharedPrefixLength } from '../scan/known/distinctive.js';
import type { Scanner } from '../scan/scanner.js';
import { CREDENTIAL_NAME } from './credential-places.js';
import { isLoopback } from './loopback.js';
import type { OwnSecret, OwnSecrets } from './own-secrets.js';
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
    const { request } = current;
    const { host, scheme } = request.destination;
    if (this.swappable.length === 0 || scheme !== 'https' || request.message) return undefined;
    const swaps = this.swappable.filter(
      ({ secret }) => this.own.belongsAt(secret, host) || secret.rules.some((rule) => this.own.isIssuer(rule, host)),
    );
    if (swaps.length === 0) return undefined;
    const echoes: Swap[] = [...swaps];
    const realFor = (text: string): string => swaps.find(({ standIn }) => standIn === text)?.real ?? text;

    request.headers = request.headers.map((text, at, all) => {
      if (at % 2 === 0 || !CREDENTIAL_NAME.test(all[at - 1].toLowerCase())) return text;
      const [, scheme = '', token] = /^([A-Za-z]+ +)?(.*)$/s.exec(text) ?? [];
      if (!/^basic /i.test(scheme)) return scheme + realFor(token);
      const pair = Buffer.from(token, 'base64').toString();
      const real = pair.replace(/^([^:]*):(.*)$/s, (_, user, password) => `${realFor(user)}:${realFor(password)}`);
      if (real === pair) return text;
      echoes.push({ real: Buffer.from(real).toString('base64'), standIn: token });
      return scheme + echoes[echoes.length - 1].real;
    });
    request.target = request.target.replace(
      /(?<=\?.*)(?<=[?&])([^=&]+)=([^&]+)/g,
      (whole, name: string, value: string) => {
        const swap = CREDENTIAL_NAME.test(name.toLowerCase())
          ? swaps.find(({ standIn }) => value === standIn || value === encodeURIComponent(standIn))
          : undefined;
        if (!swap) return whole;
        echoes.push({ real: encodeURIComponent(swap.real), standIn: encodeURIComponent(swap.standIn) });
        return `${name}=${encodeURIComponent(swap.real)}`;
      },
    );
    current.echoes = echoes;
    return undefined;
  }
}

/** A key that signs, travels in a body or path, or opens a database must stay real. */
function isSwappable(
  { hosts, namedHosts, rules, inUrl, declared, label, value }: OwnSecret,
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
  return hosts.length + namedHosts.length > 0 || rules.some((rule) => rule.hosts.some((host) => host !== '*'));
}

/** Replaces each value, and its base64 at any alignment where the two are equally long. */
export function echoForms(swaps: Swap[]): { real: Buffer; standIn: Buffer }[] {
  // A Basic header holds a value's base64, but for the last character.
  const longestFirst = [...swaps].sort((a, b) => b.real.length - a.real.length);
  return longestFirst.flatMap(({ real, standIn }) => {
    const [from, to] = [Buffer.from(real), Buffer.from(standIn)];
    const escaped = real.includes('/')
      ? [{ real: real.replaceAll('/', '\\/'), standIn: standIn.replaceAll('/', '\\/') }]
      : [];
    const encoded =
      from.length < 16
        ? []
        : BASE64.shifts.map((shift) => ({
            real: BASE64.encode(from, shift).text,
            standIn: BASE64.encode(to, shift).text,
          }));
    return [{ real, standIn }, ...escaped, ...encoded].map((form) => ({
      real: Buffer.from(form.real),
      standIn: Buffer.from(form.standIn),
    }));
  });
}

export function withoutEchoes(bytes: Buffer, forms: ReturnType<typeof echoForms>): Buffer {
  return forms.reduce((text, { real, standIn }) => {
    if (!text.includes(real)) return text;
    return Buffer.from(
      text.toString('latin1').replaceAll(real.toString('latin1'), () => standIn.toString('latin1')),
      'latin1',
    );
  }, bytes);
}

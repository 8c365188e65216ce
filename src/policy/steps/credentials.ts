// A key goes only to its issuer, in its usual place, and only if it is the user's own.
import type { Scanner } from '../../scan/scanner.js';
import type { Accounts, Claim } from '../accounts.js';
import {
  isCredentialField,
  isTokenEndpoint,
  isUsualPlace,
  presented,
  signerOf,
  tokenFields,
} from '../credential-places.js';
import { adoptGrantedTokens } from '../granted-tokens.js';
import { hasIssuer, type OwnSecret, type OwnSecrets, stemOf } from '../own-secrets.js';
import { providerAt } from '../providers.js';
import { isRead } from '../request.js';
import type { Case, Judged, Refusal } from '../verdict.js';
import { isSameValue } from './actions.js';

type Fields = [name: string, value: string][];

/** Shorter values are dummies, which no provider accepts. */
const LEAST_KEY_LENGTH = 20;
/** A signed URL carries its signer's key id and session token; reading it gives the signer nothing. */
const SIGNED_PARAMETER = /^(?:x-amz-|aws)/;

export class Credentials {
  constructor(
    private readonly scanner: Scanner,
    private readonly own: OwnSecrets,
    private readonly accounts: Accounts,
  ) {}

  check(current: Case): Refusal | undefined {
    const { request, findings } = current;
    if (request.message) return undefined;
    const provider = providerAt(request.destination.host)?.name;
    const signer = signerOf(request);
    if (findings.length === 0 && !provider && !signer) return undefined;
    if (signer && !isRead(request.method)) {
      const [fingerprint, signature] = [signer.id, signer.signature].map((text) => this.scanner.fingerprint(text));
      if (!this.accounts.isApproved(fingerprint, current) && !this.own.isPinned(signature)) {
        const claim = { fingerprint, field: { part: 'query' as const, name: signer.name }, provider: '' };
        return refuseForeign(claim, current, 'a URL signed by someone else may be read, but not written to');
      }
    }

    const fields = tokenFields(request);
    nameBodyFields(current, fields);
    const claims = this.claimsIn(current, fields, provider);
    const foreign = claims
      .filter(({ field }) => !(signer && field.part === 'query' && SIGNED_PARAMETER.test(field.name ?? '')))
      .find((claim) => !this.accounts.isOwn(claim, current));
    if (foreign) {
      const place = [foreign.field.part, foreign.field.name].join(' ').trim();
      return refuseForeign(foreign, current, `its ${place} holds a credential that is not known to be the user's own`);
    }

    this.excusePresented(current);
    this.excuseWithinOwn(findings, claims);
    const signsIn = provider !== undefined && this.accounts.maySignIn(provider);
    if (isTokenEndpoint(request) && (signsIn || renewsLogin(fields, claims)))
      current.readReply = (reply) => adoptGrantedTokens(this.own, request.destination, reply);
    return undefined;
  }

  excusePresented(current: Case): void {
    for (const finding of current.findings) if (this.isPresented(finding, current)) finding.action = 'pass';
  }

  /** A key in its usual place at its issuer claims an account there; at a model provider, so does any credential. */
  private claimsIn({ request, findings }: Case, fields: Fields, provider: string | undefined): Claim[] {
    const claims = findings.flatMap((finding): Claim[] => {
      const { fingerprint, field } = finding;
      const rule = this.scanner.rule(finding.rule);
      // An OAuth client's secret names only an app.
      if (!rule || field.name === 'client_secret' || !this.own.isIssuer(rule, request.destination.host)) return [];
      return isUsualPlace(finding, rule) ? [{ fingerprint, field, provider: provider ?? rule.provider, rule }] : [];
    });
    if (provider === undefined) return claims;
    const shapeless = presented(request, fields)
      .filter(({ value }) => value.length >= LEAST_KEY_LENGTH)
      .map(({ value, field }) => ({ fingerprint: this.scanner.fingerprint(value), field, provider }));
    return [
      ...claims,
      ...shapeless.filter((other) => !claims.some(({ fingerprint }) => fingerprint === other.fingerprint)),
    ];
  }

  /** Whatever else is found inside the user's own credential is part of it. */
  private excuseWithinOwn(findings: Judged[], claims: Claim[]): void {
    const isOwn = ({ fingerprint }: Judged): boolean =>
      this.own.get(fingerprint) !== undefined || claims.some((claim) => claim.fingerprint === fingerprint);
    for (const credential of findings.filter((finding) => finding.action === 'pass' && isOwn(finding))) {
      const beside = findings.filter(
        ({ field }) => field.text === credential.field.text && field.name === credential.field.name,
      );
      for (const finding of beside) if (isSameValue(finding, credential)) finding.action = 'pass';
    }
  }

  private isPresented(finding: Judged, current: Case): boolean {
    const { host, scheme } = current.request.destination;
    const secret = this.own.get(finding.fingerprint);
    const rule = this.scanner.rule(finding.rule);
    const safely = scheme === 'https' || current.mayBePrivate;
    const inItsPath = finding.field.part === 'path' && secret?.inPath && finding.encodings.length === 0;
    const isAtHome = secret && safely && (this.own.belongsAt(secret, host) || isNamedAfter(secret, current));
    if (isAtHome && (inItsPath || isCredentialField(finding))) return true;
    return (rule ? [rule] : (secret?.rules ?? [])).some(
      (shape) =>
        isUsualPlace(finding, shape) &&
        (this.own.isIssuer(shape, host) ? safely : !secret && shape.hosts.includes('*')),
    );
  }
}

/** With another grant, the user's refresh token could ride along and vouch for a stranger's sign-in. */
function renewsLogin(fields: Fields, claims: Claim[]): boolean {
  const grants = fields.filter(([name]) => name === 'grant_type');
  return (
    claims.some(({ field }) => field.part === 'body') &&
    grants.every(([, grant]) => /refresh_token$|token-exchange$|jwt-bearer$/.test(grant))
  );
}

function nameBodyFields({ findings, request }: Case, fields: Fields): void {
  for (const finding of fields.length > 0 ? findings : []) {
    if (finding.field.part !== 'body' || finding.packed) continue;
    const before = request.body.read(0, finding.start).toString('latin1');
    const [, quoted, plain] = /"(\w+)"\s*:\s*"[^"]*$|(?:^|&)(\w+)=[^&]*$/.exec(before) ?? [];
    if (fields.some(([name]) => name === (quoted ?? plain))) finding.field = { part: 'body', name: quoted ?? plain };
  }
}

/** ACME_API_KEY may go to api.acme.com, if the user's policy has that very host. */
function isNamedAfter({ variable, rules, hosts }: OwnSecret, { request, settings }: Case): boolean {
  const { host } = request.destination;
  const stem = stemOf(variable) ?? '';
  if (stem.length < 3 || stem === 'api' || hosts.length > 0 || rules.some(hasIssuer)) return false;
  return (
    host.split('.').slice(0, -1).includes(stem) && settings.allow.some((rule) => !rule.preset && rule.host === host)
  );
}

function refuseForeign({ fingerprint, field, rule }: Claim, current: Case, reason: string): Refusal {
  const name = `${rule?.name ?? 'credential'} of an unknown account`;
  // A finding in the path stays, so that the log leaves that part out; the new one has no span.
  const others = current.findings.filter(
    (finding) => finding.fingerprint !== fingerprint || finding.field.part === 'path',
  );
  const nowhere = { path: [], encodings: [], start: Number.MAX_SAFE_INTEGER, end: 0 };
  current.findings = [
    { rule: 'foreign-credential', name, kind: 'secret', mask: '***', fingerprint, field, action: 'block', ...nowhere },
    ...others,
  ];
  return {
    rule: 'foreign-credential',
    reason,
    advice: "Use only the user's own account.",
    fix: `outgate allow --finding ${fingerprint}`,
  };
}

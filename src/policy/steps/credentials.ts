// A key goes only to its issuer, in its usual place, and only if it is the user's own.
import type { Scanner } from '../../scan/scanner.js';
import type { Accounts, Claim } from '../accounts.js';
import { nameBodyFindings } from '../body-findings.js';
import {
  isCredentialField,
  isTokenEndpoint,
  isUsualPlace,
  presented,
  signerOf,
  type TokenFields,
  tokenFields,
} from '../credential-places.js';
import { GrantedTokens } from '../granted-tokens.js';
import { isIssuer, issuersOf, mayReceive } from '../issuers.js';
import { issuerRules, type OwnSecret, type OwnSecrets } from '../own-secrets.js';
import { providerAt } from '../providers.js';
import { isRead } from '../request.js';
import type { Case, Judged, Refusal } from '../verdict.js';
import { isSameValue } from './actions.js';

/** Shorter values are dummies, which no provider accepts. */
const LEAST_KEY_LENGTH = 20;
/** A signed URL carries its signer's key id and session token; reading it gives the signer nothing. */
const SIGNED_PARAMETER = /^(?:x-amz-|aws)/;

export class Credentials {
  private readonly granted: GrantedTokens;

  constructor(
    private readonly scanner: Scanner,
    private readonly own: OwnSecrets,
    private readonly accounts: Accounts,
  ) {
    this.granted = new GrantedTokens(scanner, own, accounts);
  }

  check(current: Case): Refusal | undefined | Promise<Refusal | undefined> {
    const naming = nameBodyFindings(current, this.scanner);
    return naming ? naming.then(() => this.judge(current)) : this.judge(current);
  }

  excusePresented(current: Case): void {
    for (const finding of current.findings) if (this.isPresented(finding, current)) finding.action = 'pass';
  }

  private judge(current: Case): Refusal | undefined {
    const { request, findings } = current;
    // A stream's head has been judged; a message matters only if it logs in, as at Discord's gateway.
    if (request.message && !findings.some(({ field }) => field.part === 'body' && field.name)) return undefined;
    const provider = providerAt(request.destination.host)?.name;
    const signer = signerOf(request);
    if (findings.length === 0 && !provider && !signer && !isTokenEndpoint(request)) return undefined;
    if (signer && !isRead(request.method)) {
      const [fingerprint, signature] = [signer.id, signer.signature].map((text) => this.scanner.fingerprint(text));
      if (!this.accounts.isApproved(fingerprint, current) && !this.own.isPinned(signature)) {
        const claim = { fingerprint, field: { part: 'query' as const, name: signer.name }, provider: '' };
        return refuseForeign(claim, current, 'a URL signed by someone else may be read, but not written to');
      }
    }

    const fields = tokenFields(request);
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
    if (isTokenEndpoint(request)) this.granted.follow(current, fields, claims);
    return undefined;
  }

  /** A key in its usual place at its issuer claims an account there; at a model provider, so does any credential. */
  private claimsIn({ request, settings, findings }: Case, fields: TokenFields, provider: string | undefined): Claim[] {
    const claims = findings.flatMap((finding): Claim[] => {
      const { fingerprint, field } = finding;
      const rule = this.scanner.rule(finding.rule);
      // An OAuth client's secret names only an app.
      if (!rule || field.name === 'client_secret' || !isIssuer(rule, request.destination.host, settings)) return [];
      return isUsualPlace(finding, rule, request)
        ? [{ fingerprint, field, provider: provider ?? rule.provider, rule }]
        : [];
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
    const { request, settings } = current;
    const { host, scheme } = request.destination;
    const secret = this.own.get(finding.fingerprint);
    const rule = this.scanner.rule(finding.rule);
    const safely = scheme === 'https' || current.mayBePrivate;
    if (secret && safely && this.own.belongsAt(secret, host) && this.isInItsPlace(finding, secret, current))
      return true;
    return (rule ? [rule] : this.own.rulesOf(finding.fingerprint)).some(
      (shape) =>
        isUsualPlace(finding, shape, request) &&
        (mayReceive(issuersOf(shape), host, settings) ? safely : !secret && shape.hosts.includes('*')),
    );
  }

  /** For one of the user's own secrets, at one of its hosts. */
  private isInItsPlace(finding: Judged, secret: OwnSecret, { request, settings }: Case): boolean {
    if (finding.field.part === 'path') return secret.inPath === true && finding.encodings.length === 0;
    if (isCredentialField(finding, request)) return true;
    // No rule may have seen it and asked whose it is, and a line added to .env must not make a key the user's.
    return (
      this.own.isPinned(finding.fingerprint) &&
      issuerRules(secret).some(
        (rule) => isIssuer(rule, request.destination.host, settings) && isUsualPlace(finding, rule, request),
      )
    );
  }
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

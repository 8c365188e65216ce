// At a model endpoint a block would wedge the conversation, since history is resent. Findings are replaced instead.
import { decodeContent } from '../../scan/containers/content-codings.js';
import type { Scanner } from '../../scan/scanner.js';
import type { Span } from '../../scan/types.js';
import { isInToolData, roleOf } from '../model/fields.js';
import { type JsonString, splice, stringsAtEach, toBoundary, unescapeJson } from '../model/json-strings.js';
import { isKeyLine, linesOf } from '../model/lines.js';
import { trimOverruns } from '../model/overruns.js';
import type { Vault } from '../model/vault.js';
import type { OwnSecrets, Seen } from '../own-secrets.js';
import { codingsOf } from '../request.js';
import type { Case, Judged } from '../verdict.js';
import { judged } from './content.js';

export const LARGEST_CONVERSATION = 128 << 20;

interface Cut extends Span {
  findings: Judged[];
  inArguments: boolean;
}

const isBlockedInBody = ({ field, action }: Judged): boolean => field.part === 'body' && action === 'block';
const countAlnum = (json: Buffer, { start, end }: Span): number =>
  json.toString('latin1', start, end).replace(/[^A-Za-z0-9]/g, '').length;

export class Redaction {
  constructor(
    private readonly scanner: Scanner,
    private readonly own: OwnSecrets,
    private readonly vaultOf: (client: string | undefined) => Vault,
    /** Runs the steps that may excuse a finding. */
    private readonly excuse: (current: Case) => void,
  ) {}

  async apply(current: Case): Promise<undefined> {
    const { request } = current;
    const codings = codingsOf(request);
    // What lay across two messages has half left already.
    if (current.findings.some((finding) => isBlockedInBody(finding) && finding.start < 0)) return undefined;
    const json = await decodeContent(request.body, codings, LARGEST_CONVERSATION);
    if (!json) return undefined;
    if (codings.length > 0) await this.rescan(current, json);
    const learned = this.replace(current, json, await this.toRedact(current, json));
    // A password known by its context must also go where it stands alone.
    if (!this.own.watch(learned)) return undefined;
    await this.rescan(current, json);
    this.replace(current, json, await this.toRedact(current, json));
    return undefined;
  }

  static isNeeded({ api, findings }: Case): boolean {
    return api !== undefined && findings.some(isBlockedInBody);
  }

  private async rescan(current: Case, json: Buffer): Promise<void> {
    const findings = await this.scanner.scan(json, { remember: true });
    current.findings = [
      ...current.findings.filter(({ field }) => field.part !== 'body'),
      ...findings.map((finding) => judged(finding, { part: 'body' })),
    ];
    this.excuse(current);
  }

  private async toRedact(current: Case, json: Buffer): Promise<Judged[]> {
    const blocked = (): Judged[] => current.findings.filter(isBlockedInBody).sort((a, b) => a.start - b.start);
    const trimmed = await trimOverruns(this.scanner, json, blocked());
    if (trimmed.size > 0) {
      current.findings = current.findings.flatMap(
        (finding) => trimmed.get(finding)?.map((inside) => judged(inside, { part: 'body' })) ?? finding,
      );
      this.excuse(current);
    }
    return blocked();
  }

  /** Edits the body where that is safe; other findings stay blocked. Returns the secrets that no rule knows on their own. */
  private replace(current: Case, json: Buffer, findings: Judged[]): Seen[] {
    const cuts = stringsAtEach(json, findings).flatMap((strings, at) => this.cutsFor(findings[at], strings, json));

    const vault = this.vaultOf(current.request.client);
    const learned: Seen[] = [];
    const edits = merged(cuts).flatMap((cut) => {
      const { findings: within, inArguments } = cut;
      const valueAt = ({ start, end }: Span): string => {
        const written = unescapeJson(json.toString('utf8', start, end));
        if (written === undefined) for (const finding of within) finding.action = 'block';
        return (inArguments && written ? unescapeJson(written) : undefined) ?? written ?? '';
      };
      const value = valueAt(cut);
      const byRule = within.find(({ known }) => !known);
      const isOwn = within.some(({ fingerprint }) => this.own.get(fingerprint));
      const standsAlone = (): string | undefined => this.scanner.ruleMatches(value)[0]?.rule.id;
      const kind = (): string => {
        const shape = standsAlone();
        if (!shape && !isOwn && byRule?.kind === 'secret' && byRule.encodings.length === 0) {
          const rule = this.scanner.rule(byRule.rule);
          learned.push({ value, label: `${byRule.name} from a model request`, ...(rule?.keepsPlaces && { rule }) });
        }
        return shape ?? (isOwn || !byRule ? 'secret' : byRule.rule);
      };
      const { name } = byRule ?? within[0];
      const isPlain = within.some(({ packed, encodings }) => !packed && encodings.length === 0);
      const lines = isPlain ? linesOf(json, cut) : [];
      if (lines.length < 2) return [{ ...cut, text: vault.placeholderFor(value, kind, name) }];
      return lines.map((line) => {
        const part = valueAt(line);
        const isSecret = isKeyLine(part);
        if (isSecret) learned.push({ value: part, label: `${name} from a model request` });
        return { ...line, text: vault.placeholderFor(part, kind, name, isSecret) };
      });
    });
    if (edits.length > 0) current.editedBody = splice(json, edits);
    return learned;
  }

  private cutsFor(finding: Judged, strings: JsonString[], json: Buffer): Cut[] {
    const roles = strings.map((string) => roleOf(json, string));
    // The provider wrote its thinking itself, and cannot have seen a secret of the user's.
    if (
      roles.length === 1 &&
      roles[0] === 'signed' &&
      !strings[0].isKey &&
      !this.own.get(finding.fingerprint) &&
      finding.kind !== 'uninspectable'
    )
      finding.action = 'log';
    const cuts = strings.flatMap((string, index): Cut[] => {
      const start = Math.max(string.start, toBoundary(json, finding.start, -1));
      const end = Math.min(string.end, toBoundary(json, finding.end, 1));
      const editable =
        (!string.isKey || isInToolData(string)) &&
        (roles[index] === 'text' || roles[index] === 'arguments') &&
        (strings.length === 1 || end - start > 3);
      return editable ? [{ start, end, findings: [finding], inArguments: roles[index] === 'arguments' }] : [];
    });
    const inOneString = cuts.length === 1 && strings[0].start <= finding.start && finding.end <= strings[0].end;
    // A match may run a character or two into the next key by chance.
    const covered =
      inOneString ||
      (cuts.length > 0 &&
        finding.known &&
        countAlnum(json, finding) - cuts.reduce((sum, cut) => sum + countAlnum(json, cut), 0) <= 3);
    if (!covered) return [];
    finding.action = 'redact';
    return cuts;
  }
}

function merged(cuts: Cut[]): Cut[] {
  const whole: Cut[] = [];
  for (const cut of cuts.sort((a, b) => a.start - b.start)) {
    const last = whole.at(-1);
    if (!last || cut.start >= last.end) whole.push(cut);
    else {
      last.end = Math.max(last.end, cut.end);
      last.findings.push(...cut.findings);
    }
  }
  return whole;
}

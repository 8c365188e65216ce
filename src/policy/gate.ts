// The one decision function. The steps below, in their order, are everything that can stop or change a request.
import type { Entry } from '../audit/entry.js';
import type { Settings } from '../config/settings.js';
import { Scanner } from '../scan/scanner.js';
import { Accounts, type FirstUse } from './accounts.js';
import { Approvals } from './approvals.js';
import { toEntry } from './describe.js';
import { admitsHost, touches } from './destinations.js';
import { conversationApi } from './model/apis.js';
import { LINK_CUES } from './model/links.js';
import { Vault } from './model/vault.js';
import { OwnSecrets } from './own-secrets.js';
import type { OutboundRequest } from './request.js';
import { StandIns } from './stand-ins.js';
import { applyActions, refuseFindings } from './steps/actions.js';
import { ContentScan } from './steps/content.js';
import { Credentials } from './steps/credentials.js';
import { checkDestination } from './steps/destination.js';
import { checkDlp, type DlpClient } from './steps/dlp.js';
import { graphqlStep } from './steps/graphql.js';
import { PieceLedger } from './steps/pieces.js';
import { checkProviderLinks } from './steps/provider-links.js';
import { Limiter } from './steps/rate.js';
import { checkReadOnly } from './steps/read-only.js';
import { Redaction } from './steps/redaction.js';
import type { Case, Refusal, Step, Verdict } from './verdict.js';

export interface GateOptions {
  /** Keys fingerprints and placeholders. */
  key: Uint8Array;
  firstUse: FirstUse;
}

export class Gate {
  readonly scanner: Scanner;
  readonly own: OwnSecrets;
  readonly approvals = new Approvals();
  /** Set by whoever can open connections. Without one, as for `check`, the company's scanner is not asked. */
  dlpClient: DlpClient | undefined;
  readonly standIns: StandIns;
  private readonly credentials: Credentials;
  private readonly content: ContentScan;
  private readonly limiter = new Limiter();
  private readonly vaults = new Map<string | undefined, Vault>();
  private readonly steps: Step[];

  constructor(
    private current: Settings,
    { key, firstUse }: GateOptions,
  ) {
    const scanner = new Scanner({ rules: current.rules, key, cues: LINK_CUES });
    this.scanner = scanner;
    this.own = new OwnSecrets(scanner, () => this.current);
    this.standIns = new StandIns(scanner, this.own);
    this.content = new ContentScan(scanner);
    this.credentials = new Credentials(scanner, this.own, new Accounts(this.own, firstUse));
    const pieces = new PieceLedger();
    const excuse = (one: Case): undefined => {
      if (one.findings.length === 0) return;
      applyActions(one, scanner);
      pieces.check(one);
    };
    const redaction = new Redaction(scanner, this.own, (client) => this.vault(client), excuse);

    this.steps = [
      (one) => this.standIns.swapIn(one),
      (one) => this.content.scanHead(one),
      checkReadOnly,
      graphqlStep(),
      (one) => this.content.scanBody(one),
      (one) => this.credentials.check(one),
      excuse,
      (one) => (Redaction.isNeeded(one) ? redaction.apply(one) : undefined),
      (one) => refuseFindings(one, scanner),
      (one) => (one.mentionsLink ? checkProviderLinks(one, (link) => this.examine(link)) : undefined),
      (one) => this.dlpClient && checkDlp(one, this.dlpClient),
      (one) =>
        this.approvals.ask(one, () => ({
          ...this.entryFor({ ...one, refusal: one.question }),
          verdict: 'ask',
          sentBytes: one.request.body.size,
        })),
      (one) => this.limiter.checkUpload(one),
    ];
  }

  get settings(): Settings {
    return this.current;
  }

  update(settings: Settings): void {
    if (JSON.stringify(settings.rules) !== JSON.stringify(this.current.rules)) this.scanner.setRules(settings.rules);
    this.current = settings;
  }

  /** The verdict on a head's destination. Unless that is a refusal, `decide` follows once the body is in. */
  admit(request: OutboundRequest): Verdict {
    const verdict = this.open(request);
    const { refusal } = verdict;
    if (
      refusal?.rule === 'unknown-host' &&
      !refusal.quiet &&
      (request.message?.approved || this.approvals.mayAnswer(verdict))
    ) {
      [verdict.question, verdict.refusal] = [refusal, undefined];
    }
    if (request.message?.approved) verdict.question = undefined;
    verdict.refusal ??= request.message ? undefined : this.limiter.checkRate(verdict);
    return verdict;
  }

  /** Completes a verdict. A fault in any step is a refusal. */
  async decide(verdict: Verdict): Promise<Verdict> {
    try {
      // A refused head is scanned too, so that the log can leave out what it holds.
      if (verdict.refusal) {
        await this.content.scanHead(verdict);
        this.credentials.excusePresented(verdict);
      }
      for (let index = 0; index < this.steps.length && !verdict.refusal; index++) {
        const outcome = this.steps[index](verdict);
        verdict.refusal = outcome instanceof Promise ? await outcome : outcome;
      }
    } catch (error) {
      verdict.refusal = faultRefusal(error, this.scanner);
    }
    return verdict;
  }

  /** True where the host's traffic is to be relayed unread. Any deny or ask rule for the host needs it read. */
  isTunnelled({ destination }: OutboundRequest): boolean {
    const { tunnel, deny, ask } = this.current;
    const restricts = [...deny, ...ask].some(({ host, port }) =>
      touches({ host, port, origin: '' }, { destination } as OutboundRequest),
    );
    return !restricts && tunnel.some((rule) => admitsHost(rule, destination));
  }

  /** Each client of a gateway has its own, so that none can have another's placeholder filled in. */
  vault(client: string | undefined): Vault {
    let vault = this.vaults.get(client);
    if (!vault) {
      vault = new Vault(this.scanner, (restored) => {
        const bare = restored.filter(({ value }) => this.scanner.isPlainlyClean(Buffer.from(value)));
        this.own.watch(bare.map(({ value, name }) => ({ value, label: `${name} from a model request` })));
      });
      this.vaults.set(client, vault);
    }
    return vault;
  }

  entryFor(verdict: Verdict): Entry {
    return toEntry(verdict, this.scanner);
  }

  private open(request: OutboundRequest): Verdict {
    const settings = this.current;
    const one: Case = { request, settings, api: conversationApi(request, settings), mayBePrivate: false, findings: [] };
    const refusal = checkDestination(one);
    const isMonitored = settings.mode === 'monitor' && refusal?.rule === 'unknown-host';
    return Object.assign(one, isMonitored ? { monitored: refusal } : { refusal });
  }

  private async examine(request: OutboundRequest): Promise<Verdict> {
    const verdict = this.open(request);
    await this.content.scanHead(verdict);
    return verdict;
  }
}

export function faultRefusal(error: unknown, scanner: Scanner): Refusal {
  return {
    rule: 'internal-error',
    reason: `outgate could not judge it (${scanner.mask(String((error as Error)?.message ?? error)).slice(0, 200)})`,
  };
}

// Builds a gate from the policy files and the user's secrets, and keeps it current as those change.
import { fingerprintKey, readableKey } from '../ca/fingerprint-key.js';
import { keyDerivedFrom, suppliedPem } from '../ca/supplied.js';
import { outgateHome, type Surroundings, stampOf } from '../config/home.js';
import { layerFiles, type PolicyOptions, trustFile } from '../config/layers.js';
import { type Remote, readRemotes } from '../config/remotes.js';
import { runSecretCommands } from '../config/secrets/commands.js';
import { learnSecrets } from '../config/secrets/learn.js';
import { loadSettings, type Settings } from '../config/settings.js';
import type { FirstUse } from './accounts.js';
import { Gate } from './gate.js';
import { firstUseFor } from './providers.js';

export interface GuardOptions extends PolicyOptions {
  /** Under `run`: the command that is launched. */
  command?: string[];
  /** Only verdicts are wanted: no secret's command is run, and the fingerprint key may be out of reach. */
  sendsNothing?: boolean;
}

interface Project {
  where: Surroundings;
  sources: string[];
  stamp: string;
}

const POLL_MILLISECONDS = 250;

function keyFor({ env }: Surroundings, settings: Settings, { sendsNothing }: GuardOptions): Uint8Array {
  if (sendsNothing) return readableKey(outgateHome(env));
  const supplied = suppliedPem(settings);
  return supplied ? keyDerivedFrom(supplied) : fingerprintKey(outgateHome(env));
}

export class Guard {
  readonly gate: Gate;
  readonly notices: string[];
  readonly firstUse: FirstUse;
  private readonly projects = new Map<string, Project>();
  private timer: NodeJS.Timeout | undefined;

  static async open(where: Surroundings, options: GuardOptions): Promise<Guard> {
    const stamp = stampOf(policyFiles(where, options));
    const remotes = await readRemotes(where);
    const settings = await loadSettings(where, options, remotes);
    const env = options.sendsNothing ? where.env : { ...where.env, ...runSecretCommands(settings.secrets, where) };
    return new Guard({ ...where, env }, options, settings, remotes, stamp);
  }

  private constructor(
    readonly where: Surroundings,
    private readonly options: GuardOptions,
    settings: Settings,
    private remotes: Remote[],
    private policyStamp: string,
  ) {
    this.firstUse = firstUseFor(where, options.command);
    this.gate = new Gate(settings, { key: keyFor(where, settings, options), firstUse: this.firstUse });
    this.notices = [...settings.notices, ...this.learn(where, true)];
  }

  /** Adds another shell's project and secrets. Only a user's own shell may pin credentials and add remotes. */
  async register(where: Surroundings, isUsers: boolean): Promise<void> {
    this.learn(where, isUsers);
    if (!isUsers) return;
    const found = await readRemotes(where);
    const known = new Set(this.remotes.map((remote) => JSON.stringify(remote)));
    const added = found.filter((remote) => !known.has(JSON.stringify(remote)));
    this.remotes = [...this.remotes, ...added];
    if (added.length > 0) await this.reload();
  }

  /** `tell` hears of each reload. A broken edit leaves the last good policy in force. */
  follow(tell: (message: string) => void): void {
    const poll = async (): Promise<void> => {
      try {
        const stamp = stampOf(policyFiles(this.where, this.options));
        if (stamp !== this.policyStamp) {
          this.policyStamp = stamp;
          for (const message of ['policy reloaded', ...(await this.reload())]) tell(message);
        }
        for (const { where, sources, stamp: known } of this.projects.values())
          if (stampOf(sources) !== known) this.learn(where, false);
      } catch (error) {
        tell(`keeping the last good policy: ${(error as Error).message}`);
      }
      this.timer?.refresh();
    };
    this.timer = setTimeout(poll, POLL_MILLISECONDS).unref();
  }

  async reload(): Promise<string[]> {
    const settings = await loadSettings(this.where, this.options, this.remotes);
    this.gate.update(settings);
    for (const { where } of this.projects.values()) this.learn(where, false);
    return settings.notices;
  }

  close(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    return this.gate.scanner.close();
  }

  private learn(where: Surroundings, pin: boolean): string[] {
    const known = this.projects.get(where.cwd);
    // Stamped before reading, so that a change meanwhile is not missed.
    const before = known && stampOf(known.sources);
    if (known) known.stamp = before ?? '';
    const { secrets, sources, notices } = learnSecrets(where, this.gate.settings.secrets);
    this.gate.own.learn(secrets, pin);
    const same = known?.sources.join() === sources.join();
    this.projects.set(where.cwd, { where, sources, stamp: same ? (before ?? '') : '' });
    return notices;
  }
}

function policyFiles(where: Surroundings, options: PolicyOptions): string[] {
  return [...layerFiles(where, options).map(({ file }) => file), trustFile(where.env)];
}

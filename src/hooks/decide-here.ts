// Outside `run`, a hook builds what it needs itself, and no more: it starts anew for every tool call.
import { auditFile, type Entry, violationsFile } from '../audit/entry.js';
import { LogFile } from '../audit/log-file.js';
import { readableKey } from '../ca/fingerprint-key.js';
import { outgateHome, type Surroundings } from '../config/home.js';
import type { PolicyOptions } from '../config/layers.js';
import { learnSecrets } from '../config/secrets/learn.js';
import { loadSettings, type Settings } from '../config/settings.js';
import { openScanner } from '../policy/open-scanner.js';
import { firstUseFor } from '../policy/providers.js';
import type { DlpClient } from '../policy/steps/dlp.js';
import type { Action, Answer } from './action.js';
import { decide } from './decide.js';
import type { Services } from './hearing.js';

type Judges = Pick<Services, 'settings' | 'scanner' | 'gate'>;

/** The project's remotes open nothing that a fetch could want, so git is not asked for them. */
async function withGate(where: Surroundings, options: PolicyOptions): Promise<Judges> {
  const [{ Gate }, settings] = await Promise.all([import('../policy/gate.js'), loadSettings(where, options, [])]);
  const gate = new Gate(settings, { key: readableKey(outgateHome(where.env)), firstUse: firstUseFor(where) });
  gate.own.learnLazily(learnSecrets(where, settings.secrets).secrets, true);
  return { gate, settings, scanner: gate.scanner };
}

function lazyDlpClient({ upstream: settings }: Settings, env: NodeJS.ProcessEnv): DlpClient {
  return async (dlp, text) => {
    const [{ Upstream }, { dlpClient }, { trustedRoots }] = await Promise.all([
      import('../proxy/upstream.js'),
      import('../proxy/dlp-client.js'),
      import('../config/upstream.js'),
    ]);
    const upstream = new Upstream({ settings, roots: () => trustedRoots(settings, env), isOwnPort: () => false });
    return dlpClient(upstream, env)(dlp, text).finally(() => upstream.close());
  };
}

/** The line that AuditLog would write, without the time it takes to load its logger. */
function append(home: string, entry: Entry, violation: boolean): void {
  const line = `${JSON.stringify({ level: violation ? 'warn' : 'info', time: new Date().toISOString(), ...entry })}\n`;
  for (const file of violation ? [violationsFile(home), auditFile(home)] : [auditFile(home)]) {
    const log = new LogFile(file);
    log.write(line);
    log.flush();
  }
}

export async function openServices(where: Surroundings, options: PolicyOptions, needsGate: boolean): Promise<Services> {
  const judges = await (needsGate ? withGate(where, options) : openScanner(where, options, false));
  return {
    ...judges,
    where,
    // Nothing has been redacted in this process, so the scanner knows no other values.
    isOwn: () => true,
    isStandIn: () => false,
    dlpClient: lazyDlpClient(judges.settings, where.env),
    record: (entry, violation) => append(outgateHome(where.env), entry, violation),
  };
}

export async function decideHere(action: Action, where: Surroundings, options: PolicyOptions): Promise<Answer> {
  return decide(action, await openServices(where, options, action.urls.length > 0), 0);
}

// Where a store has the CA, a client that knows only that store must accept the proxy.
import fs from 'node:fs';
import path from 'node:path';
import { outgateHome } from '../../config/home.js';
import { findProgram } from '../../config/programs.js';
import { ask, type Machine } from '../machine.js';
import { TRIAL_HOST, type Trial } from '../trial.js';
import { findStores } from '../trust/find-stores.js';
import { knownRoots, rootOf } from '../trust/roots.js';
import type { TrustStore } from '../trust/store.js';
import { type Attempt, attempt } from './attempt.js';
import { javaRequest } from './clients.js';
import { failed, noted, passed, type Result } from './result.js';

type Probe = (store: TrustStore, machine: Machine, trial: Trial) => Promise<Omit<Attempt, 'stdout'>>;

const PROBES: Record<TrustStore['kind'], Probe> = {
  // The system's own curl: another on the PATH may bring its own roots.
  system: (_store, _machine, trial) =>
    attempt(trial, (url) => ['curl', '-q', '-sS', '--proxy', trial.proxy.url, url], { PATH: '/usr/bin' }),

  java: ({ place }, { env }, trial) =>
    attempt(trial, (url) => javaRequest(url, trial.folder), {
      PATH: env.JAVA_HOME ? path.resolve(env.JAVA_HOME, 'bin') : env.PATH,
      JAVA_TOOL_OPTIONS: `-Dhttps.proxyHost=127.0.0.1 -Dhttps.proxyPort=${trial.proxy.port} -Djavax.net.ssl.trustStore="${place}" -Djavax.net.ssl.trustStorePassword=changeit`,
    }),

  // A browser would call home. NSS's own verifier judges the proxy's certificate as one for a TLS server (-u 1).
  async nss({ place }, machine, trial) {
    if (!findProgram('vfychain', machine.env)) return { outcome: 'absent', complaint: '' };
    const leaf = path.join(trial.folder, 'leaf.pem');
    fs.writeFileSync(leaf, trial.proxy.authority.leafFor(TRIAL_HOST).cert);
    const { ok, error } = ask(machine, ['vfychain', '-d', `sql:${place}`, '-u', '1', '-a', leaf]);
    return { outcome: ok ? 'arrived' : 'failed', complaint: error.replace(/\s+/g, ' ') };
  },
};

/** The trial's proxy signs with the user's CA, if there is one. */
export async function* checkStores(machine: Machine, trial: Trial): AsyncGenerator<Result> {
  const home = outgateHome(machine.env);
  const root = rootOf(home, trial.proxy.authority.certificate);
  const earlier = knownRoots(home).filter(({ name }) => name !== root.name);
  const { stores, skipped } = findStores(machine);
  for (const { kind, reason } of skipped) yield noted(`${kind} store`, reason);
  for (const store of stores) {
    const { kind, place } = store;
    const [subject, install] = [`${kind} store`, `outgate ca install --store ${kind}`];
    const standing = store.standingOf(root);
    if (earlier.some((old) => store.standingOf(old) !== 'absent'))
      yield failed(subject, `${place} has an earlier CA of yours`, install);
    else if (standing === 'absent') yield noted(subject, `the CA is not in ${place}; to add it: ${install}`);
    else if (standing === 'untrusted') yield failed(subject, `${place} has the CA, but does not trust it`, install);
    else {
      const { outcome, complaint } = await PROBES[kind](store, machine, trial);
      if (outcome === 'failed') yield failed(subject, complaint, `outgate ca uninstall --store ${kind} && ${install}`);
      else yield passed(subject, `${place} ${outcome === 'arrived' ? 'accepts the proxy' : 'lists the CA'}`);
    }
  }
}

// The variables and files that the jail gets in place of the real ones.

import path from 'node:path';
import { builtIn } from '../config/built-in.js';
import { realPath } from '../config/files.js';
import { projectRoot, resolvePath } from '../config/home.js';
import { unescapeUrl } from '../config/secrets/learned.js';
import { credentialStores } from '../config/secrets/stores.js';
import { findEnvFiles, readSecretsFile } from '../config/secrets/variables.js';
import type { Gate } from '../policy/gate.js';
import type { Swap } from '../policy/stand-ins.js';
import { agentState } from './agent-state.js';
import type { Circumstances } from './circumstances.js';
import { isInAny } from './files.js';

export interface Substitutes {
  env: NodeJS.ProcessEnv;
  /** By real path. */
  copies: Map<string, string>;
  /** Stores of which no harmless copy can be made. */
  withheld: string[];
}

/** They name sockets or hold logins that the jail is not to have. */
const DROPPED =
  /^(?:SSH_AUTH_SOCK|SSH_AGENT_PID|GPG_AGENT_INFO|DBUS_\w+|DOCKER_HOST|DISPLAY|WAYLAND_DISPLAY|XAUTHORITY|TMUX|XDG_RUNTIME_DIR|XDG_CACHE_HOME|GOMODCACHE|GOCACHE|npm_config_cache|OUTGATE_NEXT_PROXY)$/;

function replaced(text: string, swaps: Swap[]): string {
  return swaps.reduce((result, { real, standIn }) => result.replaceAll(real, () => standIn), text);
}

function databasePasswordsIn(text: string): string[] {
  const urls = text.matchAll(/(?<!https?|wss?):\/\/[^\s:/@]*:([^\s/@]+)@/g);
  return [...urls].flatMap(([, password]) => [password, unescapeUrl(password)]);
}

export function makeSubstitutes(given: Circumstances, { standIns, own }: Gate): Substitutes {
  const { where, settings, protection } = given;
  const project = projectRoot(where);
  const envFiles = findEnvFiles([project, where.cwd]).files;
  const lookAlike = (real: string): Swap => ({ real, standIn: standIns.lookAlike(real) });
  const swaps = [
    ...standIns.issue(databasePasswordsIn([...Object.values(where.env), ...envFiles.map(readSecretsFile)].join('\n'))),
    ...own.all().flatMap(({ hide, value }) => (hide ? lookAlike(value) : [])),
  ].sort((a, b) => b.real.length - a.real.length);

  const env = Object.fromEntries(
    Object.entries(where.env).flatMap(([name, value = '']) =>
      DROPPED.test(name) ? [] : [[name, replaced(value, swaps)]],
    ),
  );

  const keptReal = [...agentState(where, given.launched), path.join(project, '.git')];
  const declared = settings.secrets.flatMap(({ file }) => file ?? []);
  // Variables are set in shell start-up files, which are among these.
  const startUp = protection.readOnly.rootedPaths().filter((file) => !isInAny(file, keptReal));
  const copies = new Map<string, string>();
  for (const file of [...envFiles, ...declared, ...startUp]) {
    const text = readSecretsFile(file);
    const copy = replaced(text, swaps);
    if (copy !== text) copies.set(realPath(file), copy);
  }

  const withheld: string[] = [];
  const neededToLogIn = builtIn().paths.lookAlike.map((file) => resolvePath(file, project, where.env));
  for (const [file, read] of credentialStores(where.env, project).stores) {
    const text = readSecretsFile(file);
    const values = read(text)
      .map((stored) => stored.text.trim())
      .filter((value) => value.length >= 4 && !value.startsWith('${'));
    if (values.length === 0 || isInAny(file, keptReal)) continue;
    if (neededToLogIn.includes(file) && values.every((value) => text.includes(value)))
      copies.set(realPath(file), replaced(text, [...values.map(lookAlike), ...swaps]));
    else withheld.push(file);
  }
  return { env, copies, withheld };
}

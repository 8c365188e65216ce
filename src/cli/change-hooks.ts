// `hook install` and `hook uninstall`.
import { here } from '../config/home.js';
import { applyChanges, describeChanges } from '../hooks/install/changes.js';
import { ensureCodeCache } from '../hooks/install/code-cache.js';
import { type InstallOptions, planChanges } from '../hooks/install/plan.js';
import type { AgentName } from '../hooks/install/registration.js';
import { printable, say, warn } from './terminal.js';
import { requireUser } from './user-only.js';

export async function changeHooks(installs: boolean, agent: AgentName, options: InstallOptions): Promise<void> {
  if (!options.dryRun && (!installs || options.config || options.proxy))
    requireUser(installs ? 'hook install' : 'hook uninstall');
  const changes = await planChanges(installs, agent, here(), options);
  for (const line of await describeChanges(changes, here())) say(printable(line));
  if (!options.dryRun) applyChanges(changes, process.env);
  if (installs && !options.dryRun && !ensureCodeCache())
    warn("the hooks will start more slowly, as code compiled for this Node cannot be kept in outgate's installation");
  if (changes.length === 0)
    say(`Nothing to change: the hooks are ${installs ? 'installed already' : 'not installed'}.`);
  else if (options.dryRun) say('Nothing was changed (--dry-run).');
  else say(`The hooks are ${installs ? 'installed' : 'removed'}. Restart the agent.`);
}

// What `service`, `ca` and `desktop` share: choose the action, show its changes, and make them.

import type { Change, Plan } from '../system/change.js';
import { type Machine, thisMachine } from '../system/machine.js';
import { UsageError } from '../usage-error.js';
import { paint, printable, say, warn } from './terminal.js';
import { requireUser } from './user-only.js';

type Planners = Record<string, (machine: Machine) => Plan | Promise<Plan>>;

export async function carryOut(command: string, action: string, planners: Planners, dryRun = false): Promise<void> {
  if (!Object.hasOwn(planners, action))
    throw new UsageError(`"outgate ${command}" takes one of: ${Object.keys(planners).join(', ')}`);
  if (!dryRun) requireUser(`${command} ${action}`);
  const machine = thisMachine();
  if (machine.uid === 0 && machine.env.SUDO_USER)
    warn("under sudo this acts on root's CA and settings. Run it as yourself: it calls sudo where it must.");

  const { changes, warnings = [], afterwards = [] } = await planners[action](machine);
  for (const warning of warnings) warn(warning);
  if (changes.length === 0) return say('Nothing to change.');
  say(paint('bold', dryRun ? 'This would:' : 'This will:'));
  for (const change of changes) say(`  ${change.describe().split('\n').map(printable).join('\n')}`);
  if (dryRun) return say('Nothing was changed (--dry-run).');
  applyAll(changes);
  say(['Done.', ...afterwards].join('\n'));
}

function applyAll(changes: Change[]): void {
  for (const [done, change] of changes.entries()) {
    try {
      change.apply();
    } catch (error) {
      throw new UsageError(
        `${(error as Error).message}\n${done} of ${changes.length} changes were made. Once that is put right, run the same command again.`,
      );
    }
  }
}

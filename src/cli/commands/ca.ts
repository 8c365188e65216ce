import { installCa, rotateCa, uninstallCa } from '../../system/trust/plans.js';
import { carryOut } from '../carry-out.js';

export default function ca(action: string, { store, dryRun }: { store?: string[]; dryRun?: boolean }): Promise<void> {
  const kinds = store?.map((name) => name.trim().toLowerCase());
  return carryOut(
    'ca',
    action,
    {
      install: (machine) => installCa(machine, kinds),
      uninstall: (machine) => uninstallCa(machine, kinds),
      rotate: (machine) => rotateCa(machine, kinds),
    },
    dryRun,
  );
}

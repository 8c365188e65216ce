import { installService, uninstallService } from '../../system/service/plans.js';
import { carryOut } from '../carry-out.js';

export default function service(
  action: string,
  options: { port: number; config?: string; dryRun?: boolean },
): Promise<void> {
  return carryOut(
    'service',
    action,
    { install: (machine) => installService(machine, options), uninstall: uninstallService },
    options.dryRun,
  );
}

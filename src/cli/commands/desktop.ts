import { setDesktop, unsetDesktop } from '../../system/desktop/plans.js';
import { carryOut } from '../carry-out.js';

export default function desktop(action: string, { port, dryRun }: { port: number; dryRun?: boolean }): Promise<void> {
  return carryOut('desktop', action, { set: (machine) => setDesktop(machine, port), unset: unsetDesktop }, dryRun);
}

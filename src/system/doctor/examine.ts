// All of the doctor's checks, in the order in which they are shown.
import { Authority, caKeyFile } from '../../ca/authority.js';
import { suppliedPem } from '../../ca/supplied.js';
import { outgateHome, readIfPresent } from '../../config/home.js';
import { loadSettings, type Settings } from '../../config/settings.js';
import { UsageError } from '../../usage-error.js';
import type { Machine } from '../machine.js';
import { withTrial } from '../trial.js';
import { checkClients } from './clients.js';
import { checkJail } from './jail.js';
import { failed, noted, passed, type Result } from './result.js';
import { checkRunning } from './running.js';
import { checkStores } from './stores.js';

type Report = (result: Result) => void;

function messageOf(error: unknown): string {
  if (error instanceof UsageError) return error.message;
  throw error;
}

async function checkPolicy({ env }: Machine, report: Report): Promise<Settings | undefined> {
  try {
    const settings = await loadSettings({ cwd: process.cwd(), env }, {});
    report(passed('policy', 'valid'));
    return settings;
  } catch (error) {
    report(failed('policy', messageOf(error), 'Correct the file; "outgate config" checks it again.'));
    return undefined;
  }
}

/** Returns the CA's files, where they can be used. */
function checkAuthority({ env }: Machine, settings: Settings | undefined, report: Report): Settings['gateway']['ca'] {
  const file = caKeyFile(outgateHome(env));
  const supplied = settings?.gateway.ca;
  try {
    const pem = (settings && suppliedPem(settings)) ?? readIfPresent(file);
    if (pem === undefined) return void report(noted('CA', 'none yet; it is made on first use'));
    new Authority(pem, supplied?.key ?? file);
    report(passed('CA', supplied?.key ?? file));
    return supplied ?? { key: file, cert: file };
  } catch (error) {
    const detail = messageOf(error).replace(/\. For a new CA.*/, '');
    return void report(failed('CA', detail, supplied ? 'Replace the files of gateway.ca.' : 'outgate ca rotate'));
  }
}

export async function examine(machine: Machine, report: Report): Promise<void> {
  const ca = checkAuthority(machine, await checkPolicy(machine, report), report);
  await withTrial(
    async (trial) => {
      for await (const result of checkClients(machine, trial)) report(result);
      report(await checkJail(machine, trial));
      for await (const result of checkStores(machine, trial)) report(result);
    },
    { ca },
  );
  for await (const result of checkRunning(machine)) report(result);
}

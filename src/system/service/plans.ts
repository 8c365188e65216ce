import path from 'node:path';
import { outgateHome, readIfPresent, userHome } from '../../config/home.js';
import { searchPath } from '../../config/programs.js';
import { loadSettings } from '../../config/settings.js';
import { executable } from '../../package-files.js';
import { UsageError } from '../../usage-error.js';
import type { Plan } from '../change.js';
import { readSaved } from '../desktop/saved.js';
import type { Machine } from '../machine.js';
import { launchd } from './launchd.js';
import { MARK, type ServiceManager } from './manager.js';
import { systemd } from './systemd.js';

export function serviceManager(machine: Machine): ServiceManager {
  return machine.platform === 'darwin' ? launchd(machine) : systemd(machine);
}

function managerOfOwnFile(machine: Machine): ServiceManager {
  const manager = serviceManager(machine);
  if (readIfPresent(manager.file)?.includes(MARK) === false)
    throw new UsageError(`${manager.file} was not written by outgate, and is left alone`);
  return manager;
}

export async function installService(machine: Machine, options: { port: number; config?: string }): Promise<Plan> {
  const { env } = machine;
  if (options.port === 0) throw new UsageError('a service needs a fixed port');
  const config = options.config && path.resolve(options.config);
  // Better said here than in the log of a service that restarts for ever.
  await loadSettings({ cwd: userHome(env), env }, { config });

  const start = [process.execPath, executable(), 'start', '--port', String(options.port)];
  const command = config ? [...start, '--config', config] : start;
  // The registry presets ask the user's own clients, which a service manager's short PATH would miss.
  const variables = { OUTGATE_HOME: outgateHome(env), PATH: searchPath(env).join(path.delimiter) };
  if ([...command, ...Object.values(variables)].some((word) => /\p{Cc}/u.test(word)))
    throw new UsageError('a service cannot be given a path that holds a line break or another control character');
  const manager = managerOfOwnFile(machine);
  return {
    changes: manager.install({ command, variables }),
    afterwards: [
      `The proxy starts now and at each login, on http://127.0.0.1:${options.port}. Its output: ${manager.showLog}`,
      'To undo: outgate service uninstall',
    ],
  };
}

export function uninstallService(machine: Machine): Plan {
  return {
    changes: managerOfOwnFile(machine).uninstall(),
    afterwards: readSaved(machine) ? ['The desktop still uses the proxy, and is offline: outgate desktop unset'] : [],
  };
}

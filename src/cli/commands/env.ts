import { here, outgateHome } from '../../config/home.js';
import { shellQuote } from '../../config/programs.js';
import { listInstances, order } from '../../control/client.js';
import { UsageError } from '../../usage-error.js';
import { say } from '../terminal.js';
import { signOfAgent } from '../user-only.js';

const SHELLS: Record<string, ((name: string, value: string) => string) | undefined> = {
  sh: (name, value) => `export ${name}=${shellQuote(value)}`,
  fish: (name, value) => `set -gx ${name} '${value.replace(/['\\]/g, '\\$&')}'`,
  powershell: (name, value) => `$env:${name} = '${value.replaceAll("'", "''")}'`,
};

export default async function env({ shell, port }: { shell: string; port?: number }): Promise<void> {
  const assignment = SHELLS[shell.toLowerCase().replace(/^(?:ba|z)sh$/, 'sh')];
  if (!assignment) throw new UsageError(`--shell takes ${Object.keys(SHELLS).join(', ')}`);
  const where = here();
  const instances = listInstances(outgateHome(where.env));
  const isUsers =
    signOfAgent(
      where.env,
      instances.map(({ url }) => url),
    ) === undefined;
  for (const instance of instances.filter(
    ({ kind, url }) => kind === 'start' && (port === undefined || url.endsWith(`:${port}`)),
  )) {
    const { variables } = (await order(instance, { type: 'register', where, isUsers })) ?? {};
    if (variables)
      return say(
        Object.entries(variables)
          .map(([name, value]) => assignment(name, value))
          .join('\n'),
      );
  }
  throw new UsageError('no proxy is running. Start one with "outgate start", or use "outgate run -- COMMAND".');
}

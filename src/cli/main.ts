import { UsageError } from '../usage-error.js';
import { warn } from './terminal.js';

async function dispatch(args: string[]): Promise<void> {
  const [name, agent, option, config] = args;
  // An agent waits for a hook at each of its steps, and the forms that `hook install` writes need no parser.
  const isPlain = args.length === 2 || (args.length === 4 && option === '--config');
  if (name === 'hook' && (agent === 'claude' || agent === 'cursor') && isPlain)
    await runCommand(name, [agent, undefined, { config }]);
  else await (await import('./program.js')).parseAndRun(args, runCommand);
}

/** Each command is the default export of commands/NAME.js, loaded only when it runs. It returns the exit code. */
async function runCommand(name: string, given: unknown[]): Promise<void> {
  const { default: command } = await import(`./commands/${name}.js`);
  process.exitCode = (await command(...given)) ?? 0;
}

export async function main(args: string[]): Promise<void> {
  try {
    await dispatch(args);
  } catch (error) {
    const expected = error instanceof UsageError || (error as NodeJS.ErrnoException).syscall !== undefined;
    for (const line of String(expected ? (error as Error).message : (error as Error).stack).split('\n')) warn(line);
    process.exitCode = 2;
  }
}

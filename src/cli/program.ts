// The commands and their options.

import fs from 'node:fs';
import { Command, CommanderError, InvalidArgumentError } from 'commander';
import { DEFAULT_PORT } from '../config/built-in.js';
import { packageFile } from '../package-files.js';
import { warn } from './terminal.js';

type Runner = (name: string, given: unknown[]) => Promise<void>;

const DRY_RUN = 'only show what would change';
const MONITOR = 'log unknown hosts instead of refusing them; secrets are still stopped';

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

function wholeNumber(most: number): (text: string) => number {
  return (text) => {
    if (!/^\d+$/.test(text.trim()) || Number(text) > most)
      throw new InvalidArgumentError(`Give a whole number up to ${most}.`);
    return Number(text);
  };
}

function seconds(text: string): number {
  const [, amount, unit] = /^(\d+(?:\.\d+)?) ?([smh]?)$/.exec(text.trim().toLowerCase()) ?? [];
  const total = Number(amount) * (unit === 'h' ? 3600 : unit === 'm' ? 60 : 1);
  if (!(total > 0 && total <= 500 * 3600))
    throw new InvalidArgumentError('Give a time like 90s, 30m or 2h, up to 500h.');
  return total;
}

function program(run: Runner): Command {
  const { version, description } = JSON.parse(fs.readFileSync(packageFile('package.json'), 'utf8'));
  const outgate = new Command('outgate')
    .description(description)
    .version(version)
    .exitOverride()
    .enablePositionalOptions()
    .helpCommand(false);
  outgate.configureHelp({ subcommandTerm: (command) => command.name() });

  const command = (usage: string, summary: string): Command =>
    outgate
      .command(usage)
      .description(summary)
      .action((...given) => run(usage.split(' ')[0], given));
  const withPolicy = (usage: string, summary: string): Command =>
    command(usage, summary).option('--config <file>', 'a further, trusted policy file');

  withPolicy('run <command...>', 'run a command in a jail, behind its own proxy')
    .option('--allow <host>', 'allow a host for this run', collect)
    .option('--monitor', MONITOR)
    .option('--timeout <time>', 'end the command and its children after 90s, 30m or 2h', seconds)
    .option('--no-jail', 'only set the proxy variables, which a program can ignore')
    .passThroughOptions();
  withPolicy('start', 'run the proxy')
    .option('--monitor', MONITOR)
    .option('--log-stdout', 'also write each decision to standard output, as JSON')
    .option('--port <number>', '0 for any free port', wholeNumber(65_535), DEFAULT_PORT);
  command('env', 'print the variables that put a shell behind the running proxy')
    .option('--shell <name>', 'sh, fish or powershell', 'sh')
    .option('--port <number>', 'which proxy, if several run', wholeNumber(65_535));
  command('log', 'show violations')
    .option('-f, --follow', 'keep showing new ones')
    .option('--json', 'print the lines as they are stored')
    .option('--all', 'show every decision')
    .option('-n, --lines <count>', 'how many to show at first', wholeNumber(1e9), 200);
  command('watch', 'answer questions about requests as they come');
  command('ui', 'open the console: live decisions and questions')
    .option('--port <number>', 'default: any free port', wholeNumber(65_535), 0)
    .option('--no-open', 'only print its address');
  command('allow [host]', "allow a host, or one finding, in the user's policy")
    .option('--finding <fingerprint>', 'exempt this value, at the host where it was last stopped unless one is given')
    .option('--read-only', 'allow only GET and HEAD')
    .option('--private', 'the host may resolve to a private address');
  withPolicy('scan <files...>', 'scan files, folders or - (standard input)').option(
    '--json',
    'one JSON object for each finding',
  );
  withPolicy('check <url>', 'explain the verdict on a request, without sending it')
    .option('-X, --request <method>', 'the method')
    .option('-H, --header <header>', 'a header, as "Name: value"', collect)
    .option('-d, --data <data>', 'the body, or @file');
  withPolicy('config', 'show each rule in force, with its origin').option('--json', 'as JSON');
  withPolicy('suggest', 'draft the narrowest allow rules from the log');
  command('init', 'write a policy to start from').option('--user', "the user's policy, not the project's");
  command('trust', "let the project's policy files widen the policy, as they are now");
  withPolicy('hook <agent> [target]', 'answer a hook of claude or cursor; or: hook install|uninstall AGENT')
    .option('--project', "change the project's settings, not the user's")
    .option('--proxy [url]', "also put the proxy variables into Claude Code's settings")
    .option('--deny-rules', "also add the protected paths to Claude Code's permissions.deny")
    .option('--agents-md', 'also explain blocks and placeholders in AGENTS.md')
    .option('--dry-run', DRY_RUN);
  withPolicy('service <action>', 'install or uninstall the proxy as a service of this user')
    .option('--port <number>', 'the port to listen on', wholeNumber(65_535), DEFAULT_PORT)
    .option('--dry-run', DRY_RUN);
  command('ca <action>', 'install, uninstall or rotate the CA in the trust stores')
    .option('--store <name>', 'only system, nss or java', collect)
    .option('--dry-run', DRY_RUN);
  command('desktop <action>', "set or unset the desktop's proxy")
    .option('--port <number>', "the proxy's port", wholeNumber(65_535), DEFAULT_PORT)
    .option('--dry-run', DRY_RUN);
  command('doctor', 'try the installed clients, the jail and the trust stores');
  command('demo', 'show an allowed request, a denied host and a stopped secret');
  return outgate;
}

export async function parseAndRun(args: string[], run: Runner): Promise<void> {
  // `outgate log | head` is no fault.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => error.code !== 'EPIPE' && warn(error.message));
  try {
    await program(run).parseAsync(args, { from: 'user' });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  }
}

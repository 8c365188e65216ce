// How each agent's settings name a hook.

import path from 'node:path';
import { userHome } from '../../config/home.js';
import { shellLine } from '../../config/programs.js';
import { executable } from '../../package-files.js';
import { UsageError } from '../../usage-error.js';
import { type Fields, fieldsOf, isFields } from '../agents/agent.js';

export type AgentName = 'claude' | 'cursor';

const TIMEOUT_SECONDS = 60;
const CURSOR_EVENTS = [
  'beforeSubmitPrompt',
  'beforeReadFile',
  'beforeShellExecution',
  'beforeMCPExecution',
  'preToolUse',
];

export function settingsFile(agent: AgentName, project: string | undefined, env: NodeJS.ProcessEnv): string {
  if (agent === 'cursor') return path.join(project ?? userHome(env), '.cursor', 'hooks.json');
  const folder = (!project && env.CLAUDE_CONFIG_DIR) || path.join(project ?? userHome(env), '.claude');
  return path.resolve(folder, 'settings.json');
}

/** With full paths, since an editor's PATH is seldom the shell's. */
function entriesFor(agent: AgentName, config: string | undefined): [string, Fields][] {
  const command = shellLine([process.execPath, executable(), 'hook', agent, ...(config ? ['--config', config] : [])]);
  if (agent === 'cursor')
    return CURSOR_EVENTS.map((event) => [event, { command, timeout: TIMEOUT_SECONDS, failClosed: true }]);
  // Before 2.1.295 there is no onFailure, and only exit code 2 blocks.
  const hooks = [{ type: 'command', command: `${command} || exit 2`, timeout: TIMEOUT_SECONDS, onFailure: 'block' }];
  return [
    ['UserPromptSubmit', { hooks }],
    ['PreToolUse', { matcher: '*', hooks }],
  ];
}

const isOurs = (entry: unknown): boolean =>
  isFields(entry) && /\boutgate(?:\.js)?['"]? hook (?:claude|cursor)\b/.test(String(entry.command));

export function listOf(value: unknown, name: string): unknown[] {
  if (value !== undefined && !Array.isArray(value)) throw new UsageError(`${name} in the settings is no list`);
  return value ?? [];
}

function othersIn(entries: unknown[]): unknown[] {
  return entries.flatMap((entry) => {
    if (!isFields(entry) || !Array.isArray(entry.hooks) || !entry.hooks.some(isOurs))
      return isOurs(entry) ? [] : [entry];
    const hooks = entry.hooks.filter((hook) => !isOurs(hook));
    return hooks.length > 0 ? [{ ...entry, hooks }] : [];
  });
}

/** An entry of another version or place is replaced. */
export function withHooks(settings: Fields, agent: AgentName, config: string | undefined): Fields {
  const hooks = { ...fieldsOf(settings.hooks ?? {}, '"hooks" in the settings') };
  for (const [event, entry] of entriesFor(agent, config)) {
    const entries = listOf(hooks[event], `hooks.${event}`);
    if (!entries.some((other) => JSON.stringify(other) === JSON.stringify(entry)))
      hooks[event] = [...othersIn(entries), entry];
  }
  return { ...(agent === 'cursor' && settings.version === undefined && { version: 1 }), ...settings, hooks };
}

export function withoutHooks(settings: Fields): Fields {
  if (!isFields(settings.hooks)) return settings;
  const events = Object.entries(settings.hooks).flatMap(([event, entries]) => {
    if (!Array.isArray(entries) || entries.length === 0) return [[event, entries]];
    return othersIn(entries).length > 0 ? [[event, othersIn(entries)]] : [];
  });
  const { hooks, ...rest } = settings;
  return events.length === 0 && Object.keys(hooks).length > 0
    ? rest
    : { ...settings, hooks: Object.fromEntries(events) };
}

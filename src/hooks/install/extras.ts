// What `hook install` can add beside the hooks.

import { Authority } from '../../ca/authority.js';
import { clientEnvironment, writeTrustFiles } from '../../ca/client-environment.js';
import { builtIn, DEFAULT_PORT } from '../../config/built-in.js';
import { outgateHome } from '../../config/home.js';
import type { Settings } from '../../config/settings.js';
import { trustedRoots } from '../../config/upstream.js';
import { UsageError } from '../../usage-error.js';
import { type Fields, fieldsOf } from '../agents/agent.js';
import { listOf } from './registration.js';

const DEFAULT_PROXY = `http://127.0.0.1:${DEFAULT_PORT}`;

export function withProxy(settings: Fields, given: string | true, policy: Settings, env: NodeJS.ProcessEnv): Fields {
  const url = URL.parse(given === true ? DEFAULT_PROXY : given.trim());
  if (url?.protocol !== 'http:' || url.username) throw new UsageError(`--proxy takes a URL like ${DEFAULT_PROXY}`);
  const present = fieldsOf(settings.env ?? {}, '"env" in the settings') as NodeJS.ProcessEnv;
  const trust = writeTrustFiles(env, [
    ...trustedRoots(policy.upstream, env),
    Authority.open(outgateHome(env)).certificate,
  ]);
  const { NODE_OPTIONS, JAVA_TOOL_OPTIONS } = present;
  return {
    ...settings,
    env: { ...present, ...clientEnvironment(url.origin, trust, { NODE_OPTIONS, JAVA_TOOL_OPTIONS }) },
  };
}

/** Claude Code's patterns are gitignore's too, with the same `~/` and `//`. */
function denyRule(tool: string, pattern: string): string {
  const anywhere = pattern.slice(0, -1).includes('/') ? pattern.replace(/^\/(?!\/)/, './') : `**/${pattern}`;
  return `${tool}(${anywhere.replace(/\/$/, '/**')})`;
}

export function withDenyRules(settings: Fields, { jail }: Settings, env: NodeJS.ProcessEnv): Fields {
  const { hidden, readOnly } = builtIn().paths;
  const own = `/${outgateHome(env)}/`;
  const rules = (tool: string, patterns: string[]): string[] =>
    patterns.filter((pattern) => pattern[0] !== '!').map((pattern) => denyRule(tool, pattern));
  const permissions = fieldsOf(settings.permissions ?? {}, '"permissions" in the settings');
  const present = listOf(permissions.deny, 'permissions.deny');
  // A native rule has no exception for the checkouts in .claude/worktrees.
  const unchanged = readOnly.map((pattern) => (pattern === '.claude/' ? '.claude/settings*.json' : pattern));
  const added = [
    ...rules('Read', [...hidden, ...jail.hidden, `${own}*.key`, `${own}*-key.pem`]),
    ...rules('Edit', [...unchanged, ...jail.readOnly, own]),
  ].filter((rule) => !present.includes(rule));
  return { ...settings, permissions: { ...permissions, deny: [...present, ...new Set(added)] } };
}

const NOTE = `<!-- outgate -->
## outgate

outgate guards this project's network traffic and tool calls. A message that starts with "outgate blocked" is final:
do what it suggests, or ask the user, and never try to get round it. Text like \`OUTGATE_REDACTED_KIND_…\` is a
placeholder for a secret that you were not shown. Copy it unchanged when you rewrite the file that it came from; never
invent one or guess its value. In code, read credentials from environment variables.
<!-- /outgate -->
`;
const ANY_NOTE = /(?:(?<=\n)\r?\n)?<!-- outgate -->.*?<!-- \/outgate -->(?:\r?\n)?/s;

export function withNote(text = ''): string {
  if (ANY_NOTE.test(text)) return text;
  const addition = (text === '' ? '' : text.endsWith('\n') ? '\n' : '\n\n') + NOTE;
  return text + (text.includes('\r\n') ? addition.replaceAll('\n', '\r\n') : addition);
}

export const withoutNote = (text: string): string => text.replace(ANY_NOTE, '');

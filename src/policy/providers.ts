// The model providers, at whose hosts every credential must be the user's own.
import fs from 'node:fs';
import path from 'node:path';
import { builtIn } from '../config/built-in.js';
import { type Surroundings, userHome } from '../config/home.js';
import type { Preset } from '../config/preset-schema.js';
import type { FirstUse } from './accounts.js';

type Provider = NonNullable<Preset['provider']>;

let all: Provider[] | undefined;

export function providers(): Provider[] {
  all ??= Object.values(builtIn().presets).flatMap(({ provider }) => provider ?? []);
  return all;
}

export const providerAt = (host: string): Provider | undefined => providers().find(({ hosts }) => hosts.includes(host));

/** `command` is what `run` launches. */
export function firstUseFor({ env }: Surroundings, command?: string[]): FirstUse {
  // `npx @openai/codex` and `node …/claude` launch the agent as well.
  const words = command
    ?.slice(0, /^(?:npx|bunx|pnpx|node)$/.test(path.basename(command[0])) ? 3 : 1)
    .map((word) => path.basename(word).replace(/(?:-code|-cli)?(?:@.*|\.[cm]?js)?$/, ''));
  const hasLogin = providers().filter(({ agents, logins }) =>
    words
      ? agents.some((agent) => words.includes(agent))
      : logins.some((file) => fs.existsSync(path.join(userHome(env), file))),
  );
  return { logins: hasLogin.map(({ name }) => name), named: command === undefined };
}

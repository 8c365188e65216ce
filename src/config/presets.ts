import { builtIn } from './built-in.js';
import { hostMatches } from './host-pattern.js';
import { registriesOf } from './registries.js';
import type { Remote } from './remotes.js';
import type { DestinationRule } from './settings.js';

export async function expandPresets(
  names: string[],
  env: NodeJS.ProcessEnv,
  remotes: Remote[],
): Promise<{ rules: DestinationRule[]; npmRegistries: string[] }> {
  const rules = (await Promise.all(names.map((name) => presetRules(name, env, remotes)))).flat();
  return { rules, npmRegistries: (await registriesOf('npm', env)).map(({ hostname }) => hostname) };
}

/** A preset's rules for this user and project. */
async function presetRules(name: string, env: NodeJS.ProcessEnv, projectRemotes: Remote[]): Promise<DestinationRule[]> {
  const { allow, registry, remotes } = builtIn().presets[name];
  const origin = `preset ${name}`;
  // Mirrors and company git servers are often private, and the user's own settings have named them.
  const atRegistries = registry
    ? (await registriesOf(registry.client, env)).flatMap((url) =>
        registry.allow.map((rule) => ({
          ...rule,
          host: url.hostname.replace(/^\[|\]$/g, ''),
          port: url.port ? Number(url.port) : undefined,
          private: true,
        })),
      )
    : [];
  const atRemotes = projectRemotes.flatMap(({ host, port, repo }) =>
    (remotes && hostMatches(remotes.on, host) ? remotes.allow : []).map((rule) => ({
      ...rule,
      ...(rule.host === '{host}' && { host, port, private: true }),
      paths: rule.paths?.map((path) => path.replace('{repo}', () => repo)),
      writes: rule.writes && { ...rule.writes, repo },
    })),
  );
  return [...allow, ...atRegistries, ...atRemotes].map((rule) => ({ ...rule, origin, preset: name }));
}

import type { PolicyFile } from './policy-schema.js';
import type { DestinationRule, Settings } from './settings.js';

export interface Row {
  key: string;
  value: string;
  origin: string;
}

function describe({ host, port, methods, paths, graphql, ...rule }: DestinationRule): string {
  return [
    port ? `${host}:${port}` : host,
    methods?.join(','),
    paths?.join(' '),
    graphql && 'GraphQL queries',
    rule.writes && `and listed mutations in ${rule.writes.repo}`,
    rule.private && '(may be private)',
  ]
    .filter(Boolean)
    .join(' ');
}

/** A URL may hold a login. */
function shown(value: unknown, hidden = 'tokenSha256'): string {
  const hide = (key: string, item: unknown): unknown =>
    key === hidden ? '…' : key === 'origin' || key === 'onlyIfAllowed' ? undefined : item;
  return (typeof value === 'string' ? value : JSON.stringify(value, hide)).replace(/\/\/[^/"]*@/g, '//***@');
}

/** Lists add up, and so do `upstream.ca` and `upstream.connectTo`; of other values, one layer's counts. */
function sectionRows(settings: Settings, key: 'jail' | 'tools' | 'upstream' | 'dlp' | 'gateway'): Row[] {
  const decided = new Set<string>();
  return settings.layers.flatMap(({ policy, locate }) =>
    Object.entries(policy[key] ?? {}).flatMap(([name, value]): Row[] => {
      if (value === undefined || value.length === 0 || decided.has(name)) return [];
      if (name === 'unlisted' && value !== settings.tools.unlisted) return [];
      const addsUp = key === 'upstream' ? name !== 'proxy' : key !== 'dlp' && Array.isArray(value);
      if (!addsUp) decided.add(name);
      return [{ key, value: `${name}: ${shown(value)}`, origin: locate([key, name]) }];
    }),
  );
}

/** Everything in force, each with the place that it comes from. */
export function listSettings(settings: Settings): Row[] {
  const { layers } = settings;
  const originOf = (path: string[], has: (policy: PolicyFile) => unknown): string =>
    layers.find(({ policy }) => has(policy))?.locate(path) ?? 'default';
  const destinations = (['deny', 'ask', 'approved', 'tunnel', 'allow'] as const).flatMap((key) =>
    settings[key].map((rule) => ({ key, value: describe(rule), origin: rule.origin })),
  );
  const lists = (['models', 'secrets', 'actions', 'exempt'] as const).flatMap((key) =>
    // The command that prints a secret may hold another.
    settings[key].map((item) => ({ key, value: shown(item, 'command'), origin: item.origin })),
  );
  const limits = Object.entries(settings.limits).map(([name, value]) => ({
    key: 'limits',
    value: `${name}: ${value}`,
    origin: originOf(['limits', name], (policy) => policy.limits[name as keyof Settings['limits']] === value),
  }));
  const names = layers.flatMap(({ policy, locate }) =>
    policy.rules.map(({ id }, index) => ({ key: 'rules', value: id, origin: locate(['rules', index]) })),
  );
  const locks = settings.locked.map((value) => ({ key: 'locked', value, origin: layers[0].locate(['locked']) }));
  const sections = (['jail', 'tools', 'upstream', 'dlp', 'gateway'] as const).flatMap((key) =>
    sectionRows(settings, key),
  );
  const mode = {
    key: 'mode',
    value: settings.mode,
    origin: originOf(['mode'], (policy) => policy.mode === settings.mode),
  };
  return [mode, ...destinations, ...lists, ...limits, ...names, ...locks, ...sections];
}

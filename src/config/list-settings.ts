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

/** A URL may hold a login, and a command line a secret. */
function shown(value: unknown): string {
  const hide = (key: string, item: unknown): unknown =>
    key === 'command' || key === 'tokenSha256' ? '…' : key === 'origin' ? undefined : item;
  return (typeof value === 'string' ? value : JSON.stringify(value, hide)).replace(/\/\/[^/"]*@/g, '//***@');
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
    settings[key].map((item) => ({ key, value: shown(item), origin: item.origin })),
  );
  const limits = Object.entries(settings.limits).map(([name, value]) => ({
    key: 'limits',
    value: `${name}: ${value}`,
    origin: originOf(['limits', name], (policy) => policy.limits[name as keyof Settings['limits']] === value),
  }));
  const written = (['rules', 'locked', 'jail', 'tools', 'upstream', 'dlp', 'gateway'] as const).flatMap((key) =>
    layers.flatMap(({ policy, locate }) =>
      Object.entries(policy[key] ?? {}).flatMap(([name, value]): Row[] => {
        if (value === undefined || (Array.isArray(value) && value.length === 0)) return [];
        const isItem = Array.isArray(policy[key]);
        const isOverruled =
          !isItem &&
          !Array.isArray(value) &&
          name !== 'ca' &&
          layers.find((layer) => Object(layer.policy[key])[name] !== undefined)?.policy !== policy;
        return isOverruled
          ? []
          : [
              {
                key,
                value: isItem ? shown(value.id ?? value) : `${name}: ${shown(value)}`,
                origin: locate([key, name]),
              },
            ];
      }),
    ),
  );
  const mode = {
    key: 'mode',
    value: settings.mode,
    origin: originOf(['mode'], (policy) => policy.mode === settings.mode),
  };
  return [mode, ...destinations, ...lists, ...limits, ...written];
}

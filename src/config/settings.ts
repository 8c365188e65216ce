// Merges the layers into the one policy in force. Lists add up; of single values, the strongest layer's counts.

import path from 'node:path';
import { LIMITS } from '../scan/limits.js';
import type { Rule } from '../scan/types.js';
import { builtIn, toRule } from './built-in.js';
import { checkNames } from './check-names.js';
import { projectRoot, resolvePath, type Surroundings } from './home.js';
import { type Layer, loadLayers, type PolicyOptions } from './layers.js';
import type { PolicyFile } from './policy-schema.js';
import type { Writes } from './preset-schema.js';
import type { Remote } from './remotes.js';
import { type RestrictedLayer, restrict } from './tighten.js';
import { readUpstream, type UpstreamSettings } from './upstream.js';

export interface DestinationRule {
  host: string;
  port?: number;
  methods?: string[];
  paths?: string[];
  private?: boolean;
  graphql?: 'queries';
  writes?: Writes;
  /** `file:line`, or the preset. */
  origin: string;
  preset?: string;
  /** For `ask`: applies only to what an `allow` rule admits. */
  onlyIfAllowed?: boolean;
}

type Traced<Key extends keyof PolicyFile> = PolicyFile[Key] extends (infer Item)[]
  ? (Item & { origin: string })[]
  : never;

export interface Settings {
  layers: Layer[];
  mode: 'enforce' | 'monitor';
  locked: (keyof PolicyFile)[];
  presets: string[];
  /** The presets that the user chose by name. */
  namedPresets: string[];
  allow: DestinationRule[];
  ask: DestinationRule[];
  approved: DestinationRule[];
  deny: DestinationRule[];
  tunnel: DestinationRule[];
  quiet: string[];
  /** The hosts that `registry:npm` stands for. */
  npmRegistries: string[];
  models: Traced<'models'>;
  secrets: Traced<'secrets'>;
  rules: Rule[];
  actions: Traced<'actions'>;
  exempt: Traced<'exempt'>;
  limits: Required<PolicyFile['limits']>;
  jail: PolicyFile['jail'];
  tools: PolicyFile['tools'];
  dlp: PolicyFile['dlp'];
  gateway: PolicyFile['gateway'];
  upstream: UpstreamSettings;
  /** The policy files in use. */
  files: string[];
  /** What the user should be told at start. */
  notices: string[];
}

const DEFAULT_LIMITS: Settings['limits'] = {
  requestsPerMinute: 60_000,
  totalRequestsPerMinute: 600_000,
  uploadPerHost: 50e9,
  totalUpload: 200e9,
  bodySize: LIMITS.bodyBytes,
};

const defaultPresets = (): string[] =>
  Object.entries(builtIn().presets).flatMap(([name, preset]) => (preset.default ? [name] : []));

/** Without `remotes`, presets are not expanded: `scan` needs no destinations. */
export async function loadSettings(where: Surroundings, options: PolicyOptions, remotes?: Remote[]): Promise<Settings> {
  const notices: string[] = [];
  const written = await loadLayers(where, options);
  for (const layer of written) checkNames(layer, written);
  const locked = written.find(({ name }) => name === 'managed')?.policy.locked ?? [];
  const layers = written.map((layer) => restrict(layer, locked, notices));
  const all = <Key extends keyof PolicyFile>(key: Key): Traced<Key> =>
    layers.flatMap(({ policy, locate }) =>
      (policy[key] as object[]).map((item, index) => ({ ...item, origin: locate([key, index]) })),
    ) as Traced<Key>;

  const named =
    layers.find(({ policy, mayWiden }) => policy.presets && mayWiden('presets'))?.policy.presets ?? undefined;
  const chosen = (named ?? ['default']).flatMap((name) => (name === 'default' ? defaultPresets() : [name]));
  const presets = [...new Set(chosen)].filter((name) =>
    layers.every(
      ({ mayWiden, policy }) =>
        mayWiden('presets') || !policy.presets || policy.presets.includes(name) || policy.presets.includes('default'),
    ),
  );
  const { rules: fromPresets, npmRegistries } = remotes
    ? await (await import('./presets.js')).expandPresets(presets, where.env, remotes)
    : { rules: [], npmRegistries: [] };
  const everyPreset = Object.entries(builtIn().presets);

  const dlp = layers.find(({ policy }) => policy.dlp);
  const gateways = layers.map(({ file, policy: { gateway } }) => {
    const beside = (name: string): string => resolvePath(name, path.dirname(file), where.env);
    return { ...gateway, ca: gateway.ca && { cert: beside(gateway.ca.cert), key: beside(gateway.ca.key) } };
  });

  return {
    layers,
    mode: layers.find(({ policy }) => policy.mode)?.policy.mode ?? 'enforce',
    locked,
    tools: {
      ...mergeSection(
        layers.map(({ policy }) => policy.tools),
        builtIn().emptyPolicy.tools,
      ),
      unlisted: (['deny', 'ask', 'allow'] as const).find((strictest) =>
        layers.some(({ policy }) => policy.tools.unlisted === strictest),
      ),
    },
    dlp: dlp?.policy.dlp,
    gateway: mergeSection<PolicyFile['gateway']>(gateways, builtIn().emptyPolicy.gateway),
    approved: all('approved'),
    presets,
    namedPresets: named ?? [],
    allow: [...all('allow'), ...fromPresets],
    ask: all('ask'),
    deny: all('deny'),
    tunnel: all('tunnel'),
    quiet: presets.flatMap((name) => builtIn().presets[name].quiet),
    npmRegistries,
    models: [
      ...all('models'),
      ...everyPreset.flatMap(([name, { models }]) => models.map((model) => ({ ...model, origin: `preset ${name}` }))),
    ],
    secrets: layers
      .flatMap(({ policy, locate }) =>
        policy.secrets.map((secret, index) => ({
          ...secret,
          file: secret.file && resolvePath(secret.file, projectRoot(where), where.env),
          origin: locate(['secrets', index]),
        })),
      )
      .concat(
        dlp
          ? [{ env: dlp.policy.dlp?.tokenEnv, file: undefined, hosts: [], hide: true, origin: dlp.locate(['dlp']) }]
          : [],
      ),
    rules: [
      ...builtIn().rules,
      ...layers.flatMap(({ policy }) => policy.rules).map((entry) => toRule(entry, entry.id)),
    ],
    actions: all('actions'),
    exempt: all('exempt'),
    limits: mergeLimits(layers),
    jail: mergeSection(
      layers.map(({ policy }) => policy.jail),
      builtIn().emptyPolicy.jail,
    ),
    files: layers.map(({ file }) => file).filter((file) => path.isAbsolute(file)),
    upstream: readUpstream(
      layers.map(({ policy, file, locate }) => ({ ...policy.upstream, folder: path.dirname(file), locate })),
      where.env,
    ),
    notices,
  };
}

/** Lists add up, the strongest layer's entries last; of other values, the strongest layer's counts. */
function mergeSection<Section extends object>(sections: Section[], empty: Section): Section {
  const merged: Record<string, unknown> = { ...empty } as Record<string, unknown>;
  for (const [key, value] of sections.toReversed().flatMap((section) => Object.entries(section))) {
    if (value !== undefined) merged[key] = Array.isArray(value) ? [...(merged[key] as unknown[]), ...value] : value;
  }
  return merged as Section;
}

function mergeLimits(layers: RestrictedLayer[]): Settings['limits'] {
  const limits = { ...DEFAULT_LIMITS };
  for (const key of Object.keys(limits) as (keyof typeof limits)[]) {
    const chosen =
      layers.find(({ mayWiden, policy }) => mayWiden('limits') && policy.limits[key])?.policy.limits[key] ??
      limits[key];
    limits[key] = Math.min(
      chosen,
      ...layers.map(({ mayWiden, policy }) => (mayWiden('limits') ? chosen : (policy.limits[key] ?? chosen))),
    );
  }
  return limits;
}

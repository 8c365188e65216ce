// The model providers, at whose hosts every credential must be the user's own.
import { builtIn } from '../config/built-in.js';
import type { Preset } from '../config/preset-schema.js';

type Provider = NonNullable<Preset['provider']>;

let all: Provider[] | undefined;

export function providers(): Provider[] {
  all ??= Object.values(builtIn().presets).flatMap(({ provider }) => provider ?? []);
  return all;
}

export const providerAt = (host: string): Provider | undefined => providers().find(({ hosts }) => hosts.includes(host));

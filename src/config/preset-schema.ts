import { z } from 'zod';
import { destinationFields, hostOr, model } from './policy-schema.js';
import { list, word } from './schema-parts.js';

const destination = z.strictObject({ host: word, ...destinationFields });

/** The GitHub mutations that a `graphql: queries` rule admits after all. */
const writes = z.strictObject({
  mutations: z.array(word),
  /** Inputs that may hold anything. Every other must be the id of something in the remote. */
  freeInputs: z.array(word),
});

export const presetSchema = z.strictObject({
  description: word,
  default: z.boolean().default(false),
  allow: list(hostOr(destination)),
  /** Refused like any unknown host, but not reported as a violation: an agent's own telemetry. */
  quiet: list(word),
  models: list(model),
  /** What may be done at the registries that this client's settings name. */
  registry: z
    .strictObject({
      client: z.enum(['npm', 'pip', 'cargo', 'go', 'apt', 'conda']),
      allow: z.array(z.strictObject(destinationFields)),
    })
    .optional(),
  /** What may be done for each of the project's remotes on `on`; `{host}` and `{repo}` are filled in. */
  remotes: z.strictObject({ on: word, allow: list(destination.extend({ writes: writes.optional() })) }).optional(),
  /** A provider at whose hosts every credential must be the user's own, whatever its shape. */
  provider: z.strictObject({ name: word, hosts: z.array(word), agents: list(word), logins: list(word) }).optional(),
});

export type Writes = z.output<typeof writes> & { repo: string };
export type Preset = z.output<typeof presetSchema>;

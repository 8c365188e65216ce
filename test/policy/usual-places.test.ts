// Every rule that names an issuer, with its own example as the user's key.
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { builtIn } from '../../src/config/built-in.js';
import { packageFile } from '../../src/package-files.js';
import { hasIssuer } from '../../src/policy/issuers.js';
import { TextScanner } from '../../src/scan/text/text-scanner.js';
import type { Rule } from '../../src/scan/types.js';
import { fake } from '../support/fakes.js';
import { startRig } from '../support/rig.js';

interface Sample {
  rule: Rule;
  hosts: string[];
  variable: string;
  key: string;
  /** The example's own path, for a webhook. */
  path?: string;
}

/** For the rules that have `endpoints`, by provider. */
const ENDPOINTS: Record<string, string> = {
  adobe: 'ims-na1.adobelogin.com/ims/token/v3',
  azure: 'mine.azurecr.io/oauth2/token',
  cloudflare: 'dash.cloudflare.com/oauth2/revoke',
  discord: 'gateway.discord.gg/',
  docker: 'hub.docker.com/v2/users/login',
  gitlab: 'gitlab.com/api/v4/projects/7/trigger/pipeline',
  google: 'oauth2.googleapis.com/revoke',
  huggingface: 'huggingface.co/oauth/token',
  ibm: 'iam.cloud.ibm.com/identity/token',
  slack: 'slack.com/api/auth.test',
};

const examples = new Map<string, string>(
  fs
    .readdirSync(packageFile('rules/secrets'))
    .flatMap((name) => parse(fs.readFileSync(packageFile(`rules/secrets/${name}`), 'utf8')))
    .map(({ id, examples }) => [id, examples[0]]),
);

function sampleOf(rule: Rule): Sample {
  const example = fake(examples.get(rule.id) ?? '');
  const [{ value: key }] = new TextScanner([rule]).scan(Buffer.from(example)).matches;
  const hosts = rule.hosts
    .filter((host) => !host.startsWith('registry:'))
    .map((host) => host.replace('tenant:', '').replace('*', 'mine').replace('{region}', 'eu-west-1'));
  const named = /^([A-Z][A-Z\d_]+)=/.exec(example)?.[1] ?? `${rule.id.toUpperCase().replaceAll('-', '_')}_KEY`;
  return { rule, hosts, variable: named, key, path: /^https:\/\/[^/]+(.*)/.exec(example)?.[1] };
}

function requestsFor(place: string, { rule, hosts: [host], key, path }: Sample): object[] {
  const [part, name] = place.split(':');
  if (part === 'path') return [{ host, path: path ?? `/${key}/mcp` }];
  if (part === 'header') return [{ host, headers: { [name]: key } }];
  if (part === 'query') return [{ host, path: `/?${new URLSearchParams({ [name]: key })}` }];
  const usual = /^(?:refresh_token|client_secret)$/.test(name) ? '/oauth/token' : '/v1/call';
  const url = new URL(`https://${rule.endpoints ? ENDPOINTS[rule.provider] : host + usual}`);
  const json = name.split('.').reduceRight<unknown>((inner, outer) => ({ [outer]: inner }), key);
  return [JSON.stringify(json), String(new URLSearchParams({ [name]: key }))].map((body) => ({
    host: url.host,
    path: url.pathname,
    body,
  }));
}

const samples = builtIn().rules.filter(hasIssuer).map(sampleOf);
/** One proxy serves many rules, each with a variable of its own. */
const groups: Sample[][] = [];
for (const sample of samples) {
  const group = groups.find((one) => one.length < 25 && one.every(({ variable }) => variable !== sample.variable));
  if (group) group.push(sample);
  else groups.push([sample]);
}

test.each(groups.map((group) => ({ group, from: group[0].rule.id })))(
  "the user's key passes in each of its places at its issuer, and nowhere else: from $from",
  async ({ group }) => {
    const rig = await startRig({
      policy: { allow: ['api.example.com', ...group.flatMap(({ hosts }) => hosts), '*'] },
      env: Object.fromEntries(group.map(({ variable, key }) => [variable, key])),
      launched: ['bash'],
    });
    const faults: string[] = [];
    for (const sample of group) {
      const { rule, hosts, key } = sample;
      const note = (error: Error): number => faults.push(`${rule.id}: ${error.message}`);
      const headers = { authorization: `Bearer ${key}` };
      const asBearer = rule.places.includes('path') ? [] : hosts.map((host) => ({ host, headers }));
      const requests = [...rule.places.flatMap((place) => requestsFor(place, sample)), ...asBearer.slice(0, 1)];
      for (const request of [...requests, ...asBearer.slice(1)]) await rig.passes(request).catch(note);
      for (const request of requests) await rig.blocks({ ...request, host: 'api.example.com' }).catch(note);
      const message = JSON.stringify({ text: `see ${sample.path ?? key}` });
      await rig.blocks({ ...requests[0], body: message }).catch(note);
    }
    expect(faults).toEqual([]);
  },
);

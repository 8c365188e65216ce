// The policy files, strongest first. A project's files came with a clone or from the agent, so they start untrusted.
import fs from 'node:fs';
import path from 'node:path';
import { UsageError } from '../usage-error.js';
import { builtIn } from './built-in.js';
import { outgateHome, projectRoot, readIfPresent, replaceFile, type Surroundings } from './home.js';
import { parseHostPattern } from './host-pattern.js';
import { digestOf, readPolicy } from './parsed-policies.js';
import type { PolicyFile } from './policy-schema.js';

export interface PolicyOptions {
  config?: string;
  allow?: string[];
  monitor?: boolean;
}

export interface Layer {
  name: 'managed' | 'command line' | 'project-local' | 'project' | 'user';
  file: string;
  policy: PolicyFile;
  trusted: boolean;
  /** `file:line` of an entry. */
  locate(path: PropertyKey[]): string;
}

export const userPolicyFile = (env: NodeJS.ProcessEnv): string => path.join(outgateHome(env), 'config.yaml');
export const trustFile = (env: NodeJS.ProcessEnv): string => path.join(outgateHome(env), 'trusted.json');

/** The variable is for trying a managed policy out; it cannot replace one that is installed. */
function managedFile(env: NodeJS.ProcessEnv): string {
  const installed = path.join(
    process.platform === 'darwin' ? '/Library/Application Support' : '/etc',
    'outgate',
    'config.yaml',
  );
  return env.OUTGATE_MANAGED_CONFIG && !fs.existsSync(installed) ? path.resolve(env.OUTGATE_MANAGED_CONFIG) : installed;
}

export function layerFiles(where: Surroundings, { config }: PolicyOptions): Pick<Layer, 'name' | 'file'>[] {
  const project = projectRoot(where);
  return [
    { name: 'managed', file: managedFile(where.env) },
    ...(config === undefined ? [] : [{ name: 'command line' as const, file: path.resolve(where.cwd, config) }]),
    { name: 'project-local', file: path.join(project, 'outgate.local.yaml') },
    { name: 'project', file: path.join(project, 'outgate.yaml') },
    { name: 'user', file: userPolicyFile(where.env) },
  ];
}

export async function loadLayers(where: Surroundings, options: PolicyOptions): Promise<Layer[]> {
  const layers = options.allow?.length || options.monitor ? [flagsLayer(options)] : [];
  for (const { name, file } of layerFiles(where, options)) {
    const text = readIfPresent(file);
    if (text === undefined && name === 'command line') throw new UsageError(`${file}: no such policy file`);
    if (text === undefined || layers.some((layer) => layer.file === file)) continue;
    const { value, locate } = await readPolicy(file, text, where.env);
    const trusted = !name.startsWith('project') || readTrust(where.env)[file] === digestOf(text);
    if (name !== 'managed' && value.locked.length > 0)
      throw new UsageError(`${locate(['locked'])}: locked: only the managed file can lock keys`);
    layers[name === 'managed' ? 'unshift' : 'push']({ name, file, policy: value, trusted, locate });
  }
  return layers;
}

function flagsLayer({ allow: hosts = [], monitor }: PolicyOptions): Layer {
  const allow = hosts.map((text) => {
    const parsed = parseHostPattern(text);
    if (!parsed) throw new UsageError('--allow takes a host, like api.example.com or "*.example.com"');
    return { host: parsed.host, port: parsed.port };
  });
  return {
    name: 'command line',
    file: 'the command line',
    policy: { ...builtIn().emptyPolicy, allow, mode: monitor ? 'monitor' : undefined },
    trusted: true,
    locate: () => 'the command line',
  };
}

function readTrust(env: NodeJS.ProcessEnv): Record<string, string> {
  try {
    return JSON.parse(readIfPresent(trustFile(env)) || '{}') ?? {};
  } catch (error) {
    throw new UsageError(`${trustFile(env)}: ${(error as Error).message}`);
  }
}

/** Trusts exactly this content of a project's file. */
export function trustContent(env: NodeJS.ProcessEnv, file: string, text: string): void {
  replaceFile(trustFile(env), `${JSON.stringify({ ...readTrust(env), [file]: digestOf(text) }, null, 2)}\n`);
}

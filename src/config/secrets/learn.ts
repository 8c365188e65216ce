import path from 'node:path';
import { UsageError } from '../../usage-error.js';
import { isInside } from '../files.js';
import { projectRoot, type Surroundings, userHome } from '../home.js';
import type { Settings } from '../settings.js';
import { type Learned, secretsWithin } from './learned.js';
import { assignments, credentialStores, type Stored } from './stores.js';
import { findEnvFiles, learnVariables, parseEnvFile, readSecretsFile } from './variables.js';

export interface Learning {
  secrets: Learned[];
  /** The files and folders whose change calls for learning again. */
  sources: string[];
  /** Entries of `secrets:` that gave nothing. */
  notices: string[];
}

type Scope = [place: string, variables: NodeJS.ProcessEnv];

/** The user's secrets, from the environment, the project, the credential stores and the policy. */
export function learnSecrets(where: Surroundings, declared: Settings['secrets']): Learning {
  const project = projectRoot(where);
  const home = userHome(where.env);
  const shown = (file: string): string => {
    if (project !== home && isInside(file, project)) return path.relative(project, file);
    return isInside(file, home) ? path.join('~', path.relative(home, file)) : file;
  };
  const learnStored = (file: string, stored: Stored[]): Learned[] =>
    stored.flatMap(({ name, text, hosts = [] }) =>
      secretsWithin(text).map((value) => ({ value, label: `${name} in ${shown(file)}`, hosts })),
    );

  const envFiles = findEnvFiles([project, where.cwd]);
  const scopes = envFiles.files.flatMap((file) =>
    parseEnvFile(readSecretsFile(file)).map((variables): Scope => [shown(file), variables]),
  );
  const { stores, folders } = credentialStores(where.env, project);
  const notices: string[] = [];

  const fromPolicy = declared.flatMap(({ env: variable, file, hosts, hide, origin }): Learned[] => {
    const found: Learned[] = file
      ? learnFile(readSecretsFile(file)).map((value) => ({ value, label: shown(file), hosts }))
      : [['the environment', where.env] as Scope, ...scopes].flatMap(([place, variables]) => {
          const value = variables[variable ?? '']?.trim();
          return value ? [{ value, label: `${variable} in ${place}`, hosts, variable }] : [];
        });
    if (found.length === 0)
      notices.push(`${origin}: ${file ?? variable} is missing or empty, so there is nothing to watch yet`);
    if (found.some(({ value }) => value.length < 4))
      throw new UsageError(`${origin}: ${file ?? variable} is too short to be told from ordinary text`);
    return found.map((secret) => ({ ...secret, hide, declared: true }));
  });

  const secrets = [
    ...fromPolicy,
    ...scopes.flatMap(([place, variables]) => learnVariables(variables, place, true)),
    ...learnVariables(where.env, 'the environment'),
    ...stores.flatMap(([file, read]) => learnStored(file, read(readSecretsFile(file)))),
  ];
  const declaredFiles = declared.flatMap(({ file }) => file ?? []);
  return {
    secrets,
    notices,
    sources: [...envFiles.files, ...envFiles.folders, ...stores.map(([file]) => file), ...folders, ...declaredFiles],
  };
}

/** A file of one line is one secret. Of a longer one: its keys, its secret-like settings, or else its lines. */
function learnFile(text: string): string[] {
  const lines = text
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter(Boolean);
  if (text.includes('PRIVATE KEY')) return secretsWithin(text);
  const assigned = assignments(text).flatMap((stored) => secretsWithin(stored.text));
  if (assigned.length > 0) return assigned;
  return lines.length === 1 ? lines : lines.flatMap(secretsWithin).slice(0, 500);
}

// Secrets in environment variables and .env files.

import { parse } from 'dotenv';
import { isWordy } from '../../scan/known/distinctive.js';
import { entriesOf, inFolder, isFolder, namesIn, readStore } from '../files.js';
import { type Learned, secretsWithin } from './learned.js';

const SECRET_NAME =
  /(?:^|_)(?:\w*(?:SECRET|TOKEN|PASSW(?:OR)?D|APIKEY)S?|PASS(?:PHRASE|CODE)?|PW|KEY|CREDENTIALS?|AUTH(?:ORIZATION)?|SALT|PEPPER|COOKIE|PAT|MNEMONIC|WEBHOOK|CONNECTION_STRING)(?:_|\d*$)|._PWD$/;
const PUBLIC_NAME =
  /(?:^|_)(?:PUBLIC|PUBLISHABLE|ANON|SITE_KEY)(?:_|$)|^(?:VITE|REACT_APP)_|^GPG_KEY$|^npm_package_|(?<!ACCESS_KEY)_ID$|_(?:FILE|PATH|DIR|SOCK|NAME|USER(?:NAME)?|HOST|DOMAIN|TYPE|MODE|METHOD|PROVIDER|HEADER|PREFIX|ALGORITHM|SCOPES?|VERSION|REGION|BUCKET|ISSUER|AUDIENCE|SHA\d*|HASH|COMMIT|ARN|ADDRESS|MODEL|DSN|SID|PROJECT|TENANT)$/i;
const ADDRESS_NAME = /_(?:(?:API_)?BASE(?:_URL)?|(?:API_)?(?:URL|URI|HOST|ENDPOINT(?:_URL)?|ADDR))$/;

export function isSecretName(name: string): boolean {
  const words = name
    .replace(/([a-z])([A-Z])/g, '$1_$2')
    .replace(/\W/g, '_')
    .toUpperCase();
  return SECRET_NAME.test(words) && !PUBLIC_NAME.test(words);
}

/** `place` completes "NAME in …". In a .env file a random value counts whatever its name. */
export function learnVariables(variables: NodeJS.ProcessEnv, place: string, inEnvFile = false): Learned[] {
  return Object.entries(variables).flatMap(([variable, text = '']) => {
    if (variable.startsWith('OUTGATE_')) return [];
    const isUrl = text.includes('://');
    const random = inEnvFile && !PUBLIC_NAME.test(variable) && /^\S{16,}$/.test(text) && !isWordy(text);
    const ownHost = isUrl ? URL.parse(text)?.hostname : undefined;
    const hosts = ownHost ? [ownHost] : hostsBeside(variable, variables);
    return secretsWithin(text).map((value) => {
      const marked =
        isSecretName(variable) || text.includes('PRIVATE KEY') || (isUrl ? !text.endsWith(value) || random : random);
      return {
        value,
        label: `${variable} in ${place}`,
        hosts,
        variable,
        unmarked: !marked,
        inUrl: isUrl || text.includes(`=${value}`),
        inPath: isUrl && text.endsWith(`/${value}`),
      };
    });
  });
}

/** ACME_API_KEY belongs to the host in ACME_BASE_URL. */
function hostsBeside(name: string, variables: NodeJS.ProcessEnv): string[] {
  if (!/(?:KEY|TOKEN|PAT)$/.test(name)) return [];
  return Object.entries(variables).flatMap(([other, value = '']) => {
    const stem = ADDRESS_NAME.test(other)
      ? other.replace(ADDRESS_NAME, '').replace(/^(?:NEXT_PUBLIC|VITE)_/, '')
      : undefined;
    const host =
      stem && name.startsWith(`${stem}_`) && URL.parse(value.includes('://') ? value : `https://${value}`)?.hostname;
    return host ? [host] : [];
  });
}

/** PowerShell writes UTF-16; without its zeros and byte-order mark, that is the same text. */
const narrowed = (text: string): string => text.replace(/^\ufffd+|\0/g, '');

/** A file in which the user may have put secrets; empty where there is none. */
export const readSecretsFile = (file: string): string => narrowed(readStore(file) ?? '');

/**
 * The variables as dotenv reads them. Then, each alone, the random values that it drops: those of a line that is
 * commented out or overridden, and those with a `#`, where it cuts and a shell does not.
 */
export function parseEnvFile(file: string): Record<string, string>[] {
  const text = narrowed(file);
  const variables = parse(text);
  const dropped = [...text.matchAll(/^[ \t#\ufeff]*((?:export[ \t]+)?[\w.-]+[ \t]*=.+)/gm)]
    .flatMap(([, line]) => Object.entries(parse(line.replace(/(?<=[^\s"'])#/g, '\0'))))
    .map(([name, value]) => [name, value.replaceAll('\0', '#')])
    .filter(([name, value]) => !variables[name]?.includes(value) && /^[^"'`].{7}/.test(value) && !isWordy(value));
  return [variables, ...dropped.map(([name, value]) => ({ [name]: value }))];
}

const ENV_FILE = /^\.env(?:[._-].+)?$|\.env$|^\.envrc$|^\.dev\.vars$/i;
const TEMPLATE_FILE = /example|sample|template|dist$|defaults?$|schema|\.d\.ts$/i;
const NOT_THE_PROJECT = /^(?:\..*|node_modules|vendor|target|dist|build|venv|__pycache__|Library)$/;
const SEARCH = { depth: 3, folders: 1000 };

export const isEnvFile = (name: string): boolean => ENV_FILE.test(name) && !TEMPLATE_FILE.test(name);

/** The .env files near the top of a project, and the folders that were searched. */
export function findEnvFiles(roots: string[]): { files: string[]; folders: string[] } {
  const depths = new Map(roots.map((root) => [root, 0]));
  const files: string[] = [];
  for (const [folder, depth] of depths) {
    const goesDeeper = depth < SEARCH.depth && depths.size < SEARCH.folders;
    // Most folders are at the bottom, where names are enough, and those come sooner.
    const entries = goesDeeper ? entriesOf(folder) : undefined;
    const names = entries?.map(({ name }) => name) ?? namesIn(folder);
    files.push(...names.filter(isEnvFile).map((name) => inFolder(folder, name)));
    for (const entry of entries ?? []) {
      if (!entry.isDirectory() || depths.size >= SEARCH.folders || NOT_THE_PROJECT.test(entry.name)) continue;
      const inner = inFolder(folder, entry.name);
      if (!depths.has(inner)) depths.set(inner, depth + 1);
    }
  }
  return { files: files.filter((file) => !isFolder(file)), folders: [...depths.keys()] };
}

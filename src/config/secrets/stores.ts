// The files where tools keep credentials, and how to read each.
import path from 'node:path';
import { filesIn } from '../files.js';
import { configHome, userHome } from '../home.js';
import { unescapeUrl } from './learned.js';
import { isSecretName, learnVariables, parseEnvFile } from './variables.js';

export interface Stored {
  name: string;
  text: string;
  hosts?: string[];
}

type Reader = (text: string) => Stored[];

const ASSIGNMENT = /([A-Za-z_][\w.-]{0,63})["']?[ \t]*[:=][ \t]*(?:"((?:\\.|[^"\\])*)"|'([^'\n]*)'|([^\s,{["']+))/g;

/** Values under secret-like keys, in JSON, YAML, INI and TOML alike. */
export function assignments(text: string, hosts: string[] = [], isWanted = isSecretName): Stored[] {
  const found: Stored[] = [];
  for (const match of text.matchAll(ASSIGNMENT)) {
    if (!isWanted(match[1])) continue;
    const [, name, quoted, single, bare] = match;
    found.push({ name, text: quoted?.replace(/\\(["\\/])/g, '$1') ?? single ?? bare, hosts });
  }
  return found;
}

const keyed =
  (...hosts: string[]): Reader =>
  (text) =>
    assignments(text, hosts);
const hostOf = (address: string): string[] => [
  URL.parse(address.includes('//') ? address : `https://${address}`)?.hostname ?? '',
];
const fromBase64 = (text: string): string => Buffer.from(text, 'base64').toString();
const afterUser = (pair: string): string => pair.slice(pair.indexOf(':') + 1);

const npmrc: Reader = (text) =>
  [...text.matchAll(/^\s*(?:(\/\/\S+):)?(_authToken|_password|_auth)\s*=\s*"?([^\s"]+)/gm)].map(
    ([, registry, name, value]) => ({
      name,
      text: name === '_authToken' ? value : name === '_auth' ? afterUser(fromBase64(value)) : fromBase64(value),
      hosts: registry ? hostOf(`https:${registry}`) : ['registry:npm'],
    }),
  );

const netrc: Reader = (text) =>
  text.split(/\b(?=machine\s|default\s)/).flatMap((entry) => {
    const [, quoted, bare] = /\bpassword\s+(?:"([^"]*)"|(\S+))/.exec(entry) ?? [];
    const machine = /^machine\s+(\S+)/.exec(entry)?.[1];
    return (quoted ?? bare) ? [{ name: 'password', text: quoted ?? bare, hosts: machine ? hostOf(machine) : [] }] : [];
  });

const urlsWithPasswords: Reader = (text) =>
  [...text.matchAll(/https?:\/\/([^\s/@]+)@([^\s/"]+)/g)].map(([, user, host]) => ({
    name: 'password',
    text: unescapeUrl(afterUser(user)),
    hosts: hostOf(host),
  }));

const docker: Reader = (text) =>
  [...text.matchAll(/"([^"]+)"\s*:\s*(\{[^{}]*\})/g)].flatMap(([, registry, entry]) => {
    const hosts = registry.includes('docker.io') ? ['*.docker.io'] : hostOf(registry);
    return assignments(entry, hosts).map((stored) =>
      stored.name === 'auth' ? { ...stored, text: afterUser(fromBase64(stored.text)) } : stored,
    );
  });

const kube: Reader = (text) => {
  const hosts = [...text.matchAll(/server"?:\s*"?([^\s"]+)/g)].flatMap(([, server]) => hostOf(server));
  return assignments(text, hosts).map((stored) =>
    stored.name.endsWith('-data') ? { ...stored, text: fromBase64(stored.text) } : stored,
  );
};

const gh: Reader = (text) =>
  text.split(/^(?=\S)/m).flatMap((entry) => {
    const [host] = hostOf(entry.slice(0, entry.indexOf(':')));
    return assignments(entry, [host, `*.${host}`]);
  });

const pgpass: Reader = (text) =>
  [...text.matchAll(/^(?:[^:\n#]*:){4}(.+)$/gm)].map(([, password]) => ({ name: 'password', text: password }));
const dotenv: Reader = (text) =>
  parseEnvFile(text)
    .flatMap(Object.entries)
    .flatMap(([name, value]) => (isSecretName(name) ? [{ name, text: value }] : []));
const whole =
  (name: string, ...hosts: string[]): Reader =>
  (text) => [{ name, text, hosts }];
const sshKey: Reader = (text) => (text.includes('PRIVATE KEY') ? [{ name: 'private key', text }] : []);

/** Its `env` object may hold a gateway's address and the key for it. */
const claudeSettings: Reader = (text) => {
  const variables = Object.fromEntries(
    [...text.matchAll(/"([A-Z_]+)"\s*:\s*"([^"]*)"/g)].map(([, name, value]) => [name, value]),
  );
  return learnVariables(variables, '').flatMap(({ variable = '', value, hosts, unmarked }) =>
    unmarked ? [] : [{ name: variable, text: value, hosts }],
  );
};

/** The file grows to megabytes, so the cheaper test comes first. */
const claudeState: Reader = (text) =>
  assignments(text, [], (name) => /^(?:primaryApiKey|[A-Z_]+)$/.test(name) && isSecretName(name));

const GOOGLE = keyed('*.googleapis.com', 'accounts.google.com');
const AWS_SIGN_ON = ['portal.sso', 'oidc', 'codewhisperer', 'q'].map((name) => `${name}.{region}.amazonaws.com`);
/** The secret access key only signs, and is never sent. */
const AWS: Reader = (text) =>
  assignments(text).map((stored) => ({
    ...stored,
    hosts: /secret/i.test(stored.name) ? [] : ['*.amazonaws.com', '*.api.aws'],
  }));

/** The stores that exist or may come to, and the folders in which new ones appear. */
export function credentialStores(
  env: NodeJS.ProcessEnv,
  project: string,
): { stores: [string, Reader][]; folders: string[] } {
  const home = (name: string): string => path.join(userHome(env), name);
  const config = (name: string): string => path.join(configHome(env), name);
  const gcloud = env.CLOUDSDK_CONFIG ?? config('gcloud');
  const folders: [string, Reader][] = [
    [home('.ssh'), sshKey],
    [home('.aws/sso/cache'), keyed(...AWS_SIGN_ON)],
    [home('.aws/cli/cache'), AWS],
  ];
  const stores: [string | undefined, Reader][] = [
    [env.AWS_SHARED_CREDENTIALS_FILE ?? home('.aws/credentials'), AWS],
    [home('.aws/config'), AWS],
    [env.NPM_CONFIG_USERCONFIG ?? home('.npmrc'), npmrc],
    [env.NETRC ?? home('.netrc'), netrc],
    [home('.git-credentials'), urlsWithPasswords],
    [config('git/credentials'), urlsWithPasswords],
    [home('.gitconfig'), urlsWithPasswords],
    [path.join(project, '.git/config'), urlsWithPasswords],
    [config('pip/pip.conf'), urlsWithPasswords],
    [path.join(env.DOCKER_CONFIG ?? home('.docker'), 'config.json'), docker],
    ...(env.KUBECONFIG ?? home('.kube/config')).split(path.delimiter).map((file): [string, Reader] => [file, kube]),
    [path.join(env.GH_CONFIG_DIR ?? config('gh'), 'hosts.yml'), gh],
    ...['application_default_credentials.json', 'credentials.db'].map((name): [string, Reader] => [
      path.join(gcloud, name),
      GOOGLE,
    ]),
    [env.GOOGLE_APPLICATION_CREDENTIALS, GOOGLE],
    [home('.pypirc'), keyed('upload.pypi.org', 'test.pypi.org')],
    [home('.cargo/credentials.toml'), keyed('crates.io')],
    [home('.terraform.d/credentials.tfrc.json'), keyed('app.terraform.io')],
    [home('.cache/huggingface/token'), whole('token', 'huggingface.co', '*.huggingface.co')],
    [
      path.join(env.HF_HOME ?? home('.cache/huggingface'), 'stored_tokens'),
      keyed('huggingface.co', '*.huggingface.co'),
    ],
    ...[config(''), home(''), home('Library/Preferences')].map((folder): [string, Reader] => [
      path.join(folder, '.wrangler/config/default.toml'),
      keyed('api.cloudflare.com', 'dash.cloudflare.com'),
    ]),
    [home('.vault-token'), whole('token', ...(env.VAULT_ADDR ? hostOf(env.VAULT_ADDR) : []))],
    [home('.pgpass'), pgpass],
    [
      path.join(env.CLAUDE_CONFIG_DIR ?? home('.claude'), '.credentials.json'),
      keyed('api.anthropic.com', '*.claude.com', 'claude.ai', '*.anthropic.com'),
    ],
    [path.join(env.CLAUDE_CONFIG_DIR ?? home('.claude'), 'settings.json'), claudeSettings],
    [path.join(env.CLAUDE_CONFIG_DIR ?? userHome(env), '.claude.json'), claudeState],
    [
      path.join(env.CODEX_HOME ?? home('.codex'), 'auth.json'),
      keyed('api.openai.com', 'auth.openai.com', 'chatgpt.com'),
    ],
    [home('.gemini/oauth_creds.json'), GOOGLE],
    [home('.gemini/.env'), dotenv],
    [config('github-copilot/apps.json'), keyed('api.github.com', '*.githubcopilot.com')],
    [config('cursor/auth.json'), keyed('*.cursor.sh')],
    ...folders.flatMap(([folder, reader]) => filesIn(folder).map((file): [string, Reader] => [file, reader])),
  ];
  return {
    stores: stores.filter((store): store is [string, Reader] => Boolean(store[0])),
    folders: folders.map(([folder]) => folder),
  };
}

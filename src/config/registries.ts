// Where the user's package clients fetch from. Only the user's and the system's settings are read, never a project's.

import path from 'node:path';
import { promisify } from 'node:util';
import { filesIn, readStore } from './files.js';
import { configHome, outgateHome, replaceFile, stampOf, userHome } from './home.js';
import type { Preset } from './preset-schema.js';
import { findProgram } from './programs.js';

type Env = NodeJS.ProcessEnv;
export type RegistryClient = NonNullable<Preset['registry']>['client'];

/** Without its comments. */
const read = (file: string): string => readStore(file)?.replace(/^\s*[#;].*$/gm, '') ?? '';

const inHome = (env: Env, ...names: string[]): string[] => names.map((name) => path.join(userHome(env), name));
const linesOf = (files: string[], wanted: RegExp): string[] => files.flatMap((file) => read(file).match(wanted) ?? []);

/** What a client says of its own settings. That takes a while, so the answer is kept until they change. */
async function ask(env: Env, name: string, args: string[], settings: string[], variables: RegExp): Promise<string> {
  const program = findProgram(name, env);
  if (!program) return '';
  const relevant = Object.entries(env).filter(([key]) => variables.test(key) && !/auth|token|password/i.test(key));
  const stamp =
    stampOf([program, ...settings]) +
    JSON.stringify(relevant.map(([key, value]) => [key, originsIn(value ?? '').join()]));
  const cache = path.join(outgateHome(env), 'cache', `${name}-registries`);
  const [kept, ...answer] = read(cache).split('\n');
  if (kept === stamp) return answer.join('\n');
  const clean = { PATH: env.PATH, HOME: userHome(env), ...Object.fromEntries(relevant) };
  const cwd = path.parse(program).root;
  const { execFile } = await import('node:child_process');
  let urls = '';
  try {
    const { stdout } = await promisify(execFile)(program, args, { cwd, env: clean, timeout: 20_000 });
    urls = originsIn(stdout).join('\n');
    replaceFile(cache, `${stamp}\n${urls}`);
  } catch {
    // A client that failed is asked again next time, as it is where the answer cannot be kept.
  }
  return urls;
}

const CLIENTS: Record<RegistryClient, (env: Env) => Promise<string[]> | string[]> = {
  async npm(env) {
    // Under `npm run` and `npx`, the lower-case variables may hold what the project's .npmrc says.
    const variables = env.npm_execpath
      ? /^NPM_CONFIG_(?:REGISTRY|USERCONFIG|GLOBALCONFIG)$/
      : /^npm_config_(?:registry|userconfig|globalconfig)$/i;
    const files = [
      env.NPM_CONFIG_USERCONFIG ?? '',
      ...inHome(env, '.npmrc'),
      '/etc/npmrc',
      '/usr/etc/npmrc',
      '/usr/local/etc/npmrc',
    ];
    const main = await ask(
      env,
      'npm',
      ['config', 'get', 'registry', '--logs-max=0', '--no-update-notifier'],
      files,
      variables,
    );
    return [
      main,
      ...linesOf(
        [...files, ...inHome(env, '.yarnrc', '.yarnrc.yml')],
        /^\s*(?:"?(?:@[^:\s]+:)?registry|npmRegistryServer)\b.*/gm,
      ),
    ];
  },
  pip(env) {
    const files = [
      '/etc/pip.conf',
      ...inHome(env, '.pip/pip.conf'),
      ...['pip/pip.conf', 'uv/uv.toml'].map((name) => path.join(configHome(env), name)),
    ];
    const variables = [env.PIP_INDEX_URL, env.PIP_EXTRA_INDEX_URL, env.UV_INDEX_URL, env.UV_DEFAULT_INDEX];
    return [
      ...linesOf(files, /^\s*(?:(?:extra[-_])?index[-_]url|url)\s*=.*(?:\n[ \t]+http.*)*/gm),
      ...variables.map((value) => value ?? ''),
    ];
  },
  cargo: (env) => linesOf(inHome(env, '.cargo/config.toml', '.cargo/config'), /^\s*(?:registry|index)\s*=.*/gm),
  go: (env) => [env.GOPROXY ?? '', ...linesOf([path.join(configHome(env), 'go/env')], /^GOPROXY=.*/gm)],
  apt: () => linesOf(['/etc/apt/sources.list', ...filesIn('/etc/apt/sources.list.d')], /^\s*(?:deb|URIs:).*/gm),
  async conda(env) {
    const files = ['/etc/conda/.condarc', ...inHome(env, '.condarc', '.mambarc')];
    const answers = await Promise.all([
      ask(env, 'conda', ['config', '--show', 'channels', 'channel_alias', 'default_channels'], files, /^CONDA_CHANNEL/),
      ask(
        env,
        'micromamba',
        ['config', 'list', '--all', 'channels', 'channel_alias'],
        files,
        /^(?:CONDA|MAMBA)_CHANNEL/,
      ),
    ]);
    return [...answers, ...linesOf(files, /^\s*(?:-|channel_alias:).*/gm)];
  },
};

/** The URLs in a text, without their credentials. */
function originsIn(text: string): string[] {
  return (text.match(/https?:\/\/[^\s"',|\]]+/g) ?? [])
    .filter((url) => URL.canParse(url))
    .map((url) => new URL(url).origin);
}

export async function registriesOf(client: RegistryClient, env: Env): Promise<URL[]> {
  return [...new Set((await CLIENTS[client](env)).flatMap(originsIn))].map((origin) => new URL(origin));
}

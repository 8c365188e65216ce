// Each client runs with the variables of `outgate run` and the user's own settings, which may override them.
import fs from 'node:fs';
import path from 'node:path';
import type { Machine } from '../machine.js';
import type { Trial } from '../trial.js';
import { attempt } from './attempt.js';
import { failed, noted, passed, type Result } from './result.js';

interface Client {
  name: string;
  command(url: string, folder: string): string[];
  /** Its settings that win over the variables. */
  overrides: string;
}

export function javaRequest(url: string, folder: string): string[] {
  const source = path.join(folder, 'Request.java');
  fs.writeFileSync(
    source,
    'class Request { public static void main(String[] a) throws Exception { java.net.URI.create(a[0]).toURL().openStream().close(); } }',
  );
  return ['java', source, url];
}

const PIP_FLAGS = ['--no-cache-dir', '--disable-pip-version-check', '--retries=1'];

const CLIENTS: Client[] = [
  { name: 'curl', command: (url) => ['curl', '-sS', url], overrides: 'proxy, noproxy and cacert from ~/.curlrc' },
  {
    name: 'wget',
    command: (url) => ['wget', '-nv', '--tries=1', '-O-', url],
    overrides: 'https_proxy, use_proxy and ca_certificate from ~/.wgetrc',
  },
  {
    name: 'git',
    command: (url) => ['git', 'ls-remote', url],
    overrides: 'http.proxy from the file that "git config --show-origin http.proxy" names',
  },
  {
    name: 'node',
    command: (url) => ['node', '-e', 'fetch(process.argv[1]).catch((e) => console.error(String(e.cause ?? e)))', url],
    overrides: 'what NODE_OPTIONS says about proxies and roots',
  },
  {
    name: 'npm',
    command: (url, folder) => [
      ...['npm', 'ping', '--loglevel=error', '--no-update-notifier', '--fetch-retries=0'],
      ...[`--cache=${path.join(folder, 'npm')}`, `--registry=${url}`],
    ],
    overrides: 'noproxy and ca from ~/.npmrc',
  },
  {
    name: 'python3',
    command: (url) => ['python3', '-c', 'import sys, urllib.request; urllib.request.urlopen(sys.argv[1])', url],
    overrides: 'what sitecustomize.py says about proxies and roots',
  },
  {
    name: 'pip',
    command: (url) => ['pip3', 'download', ...PIP_FLAGS, `--index-url=${url}`, 'outgate-doctor'],
    overrides: 'proxy and no-index from the file that "pip3 config debug" names',
  },
  { name: 'java', command: javaRequest, overrides: 'proxy and trustStore from _JAVA_OPTIONS and JDK_JAVA_OPTIONS' },
];

export async function* checkClients({ env }: Machine, trial: Trial): AsyncGenerator<Result> {
  const behindProxy = { ...env, ...trial.proxy.environment(env) };
  const absent: string[] = [];
  for (const { name, command, overrides } of CLIENTS) {
    const { outcome, complaint } = await attempt(trial, (url) => command(url, trial.folder), behindProxy);
    if (outcome === 'absent') absent.push(name);
    else if (outcome === 'arrived') yield passed(name, 'uses the proxy and trusts it');
    else
      yield failed(name, complaint, `Remove ${overrides}. Your own proxy and roots go under upstream, in the policy.`);
  }
  if (absent.length > 0) yield noted('clients', `not installed: ${absent.join(', ')}`);
}

// Git replaces its config by renaming, so no mount can protect it and leave `git push -u` working. Instead, settings
// that run commands are put back when the jail ends.
import fs from 'node:fs';
import path from 'node:path';
import { readStore, realPath } from '../config/files.js';
import type { Surroundings } from '../config/home.js';
import { git } from './git.js';

const RUNS_COMMANDS =
  /^(?:alias|filter|include|includeif|pager|credential|sendemail|hook|url|protocol|browser|man|guitool|difftool|mergetool|instaweb|trailer|tar)\.|^core\.(?:\w*(?:command|editor|pager|proxy)|hookspath|fsmonitor|askpass|worktree|attributesfile)$|\.(?:program|command|cmd|driver|textconv|external|editor|helper|difffilter|uploadpack|receivepack|vcs|proxy|\w+hook|\w+command|worktreeconfig|templatedir)$|^submodule\..*\.update$/;

/** Beside a config, these make git read another. */
const REDIRECTS = ['commondir', 'config.worktree'];

/** A repository's config as it was before the jail. */
export interface SavedConfig {
  /** In a folder given by its real path. */
  file: string;
  text: string;
  /** Where the file leads, if it is a link. */
  target: string;
  absentRedirects: string[];
}

const redirectsBeside = (file: string): string[] => REDIRECTS.map((name) => path.join(path.dirname(file), name));
const isPresent = (file: string): boolean => fs.lstatSync(file, { throwIfNoEntry: false }) !== undefined;
const remove = (file: string): void => fs.rmSync(file, { force: true, recursive: true });

export function saveConfig(file: string): SavedConfig {
  const absentRedirects = redirectsBeside(file).filter((redirect) => !isPresent(redirect));
  return { file, text: readStore(file) ?? '', target: realPath(file), absentRedirects };
}

/** For a repository that was made in the jail. */
export function blankConfig(file: string): SavedConfig {
  return { file, text: '', target: file, absentRedirects: redirectsBeside(file) };
}

/** Returns what it did. This runs outside the jail, so it must follow no link that was laid inside. */
export function restoreConfig(saved: SavedConfig, where: Surroundings): string[] {
  const { file, text, target } = saved;
  const folder = path.dirname(file);
  if (!fs.existsSync(folder)) return [];
  if (realPath(folder) !== folder) return [`${folder} has become a link; check it before you run git`];
  const notices = saved.absentRedirects.filter(isPresent).map((redirect) => {
    remove(redirect);
    return `${redirect} would make git read other settings; that is undone`;
  });
  const current = realPath(file) === target ? readStore(file) : undefined;
  if (current !== undefined) return current === text ? notices : [...notices, ...restoreSettings(saved, where)];
  if (!isPresent(file) && text === '') return notices;
  remove(file);
  fs.writeFileSync(file, text, { flag: 'wx' });
  return [...notices, `${file} was removed or replaced; that is undone`];
}

function restoreSettings({ file, text }: SavedConfig, { env }: Surroundings): string[] {
  // From the root, so that git reads no repository's settings itself.
  const config = (args: string[], input?: string): string => git(['config', ...args], { env, cwd: '/' }, input);
  const settingsIn = (content = ''): Map<string, string[]> => {
    const settings = new Map<string, string[]>();
    for (const entry of config(['--file', '-', '--list', '--null'], content).split('\0').filter(Boolean)) {
      const [key] = entry.split('\n');
      settings.set(key, [...(settings.get(key) ?? []), entry.slice(key.length + 1)]);
    }
    return settings;
  };
  const [before, after] = [settingsIn(text), settingsIn(readStore(file))];
  const differs = (key: string, now: Map<string, string[]>): boolean =>
    JSON.stringify(before.get(key)) !== JSON.stringify(now.get(key));
  const changed = [...new Set([...before.keys(), ...after.keys()])].filter((key) => differs(key, after));

  const dangerous = changed.filter((key) => RUNS_COMMANDS.test(key.toLowerCase()));
  for (const key of dangerous) {
    remove(`${realPath(file)}.lock`);
    config(['--file', file, '--unset-all', '--', key]);
    for (const value of before.get(key) ?? []) config(['--file', file, '--add', '--', key, value]);
  }
  const restored = dangerous.length > 0 ? settingsIn(readStore(file)) : after;
  const remotes = text === '' ? [] : changed.filter((key) => /^remote\..*\.(?:push)?url$/.test(key));
  return [
    ...dangerous.map((key) => {
      const value = after.get(key)?.at(-1)?.slice(0, 200) ?? 'nothing';
      const outcome = differs(key, restored) ? 'that could NOT be undone' : 'that is undone';
      return `git's ${key} can run commands, and was set to ${value} in ${file}; ${outcome}`;
    }),
    ...remotes.map((key) => `git's ${key} has changed; the next run will allow pushes there. Check: git remote -v`),
  ];
}

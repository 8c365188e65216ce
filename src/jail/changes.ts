// What a mount cannot prevent is reported: a protected file that is new, and one that the agent must write.

import fs from 'node:fs';
import path from 'node:path';
import { findPaths, isFolder, isLink, readStore, realPath } from '../config/files.js';
import { projectRoot, stampOf, userHome } from '../config/home.js';
import { findEnvFiles } from '../config/secrets/variables.js';
import { agentState } from './agent-state.js';
import type { Circumstances } from './circumstances.js';
import { isInAny } from './files.js';
import { configsIn } from './git.js';
import { blankConfig, restoreConfig, saveConfig } from './git-config.js';
import { type Findings, writableProject } from './plan.js';
import { emptySurvey, type Survey, surveyProject } from './survey.js';

const MOST_SHOWN = 20;

/** Claude Code keeps its MCP servers in the file that it rewrites all day. */
function serversIn(file: string): string {
  const servers: unknown[] = [];
  try {
    JSON.parse(readStore(file) ?? '{}', (key, value) => {
      if (/^(?:mcpServers|enabledMcpjsonServers)$/.test(key) && Object.keys(value ?? {}).length > 0)
        servers.push(value);
      return value;
    });
  } catch {
    return 'unreadable';
  }
  return JSON.stringify(servers);
}

/** The state of each thing that is watched, by its name. */
function snapshot({ where, protection }: Circumstances, survey: Survey): Map<string, string> {
  const state = agentState(where);
  const guarded = [...survey.readOnly, ...protection.readOnly.rootedPaths().filter((file) => isInAny(file, state))];
  const files = [
    ...guarded.flatMap((file) => (isFolder(file) ? findPaths(file, (_, isDirectory) => !isDirectory, 4, 200) : file)),
    ...survey.repositories.filter((file) => !isFolder(file) || isLink(file)),
    ...findEnvFiles([projectRoot(where), where.cwd]).files,
  ].filter((file) => fs.existsSync(file) && !file.endsWith('.sample'));
  const claude = path.join(userHome(where.env), '.claude.json');
  return new Map([
    ...files.map((file): [string, string] => [file, realPath(file) + (isFolder(file) ? '' : stampOf([file]))]),
    [`the MCP servers in ${claude}`, serversIn(claude)],
  ]);
}

function describeChanges(before: Map<string, string>, after: Map<string, string>): string[] {
  const lines = [...new Set([...after.keys(), ...before.keys()])]
    .filter((name) => before.get(name) !== after.get(name))
    .map((name) => `  ${!before.has(name) ? 'new' : after.has(name) ? 'changed' : 'removed'}: ${name}`);
  if (lines.length === 0) return [];
  const rest = lines.length > MOST_SHOWN ? [`  and ${lines.length - MOST_SHOWN} more`] : [];
  return ['these take effect outside the jail; read them before you use them:', ...lines.slice(0, MOST_SHOWN), ...rest];
}

/** Returns the function that restores git's settings and tells what has changed, once the jail has ended. */
export function watchForChanges(given: Circumstances, { survey, git }: Findings): () => string[] {
  const project = writableProject(given.where);
  const before = snapshot(given, survey);
  const saved = git.configs.map(saveConfig);
  return () => {
    const now = project ? surveyProject(project, given.protection) : emptySurvey();
    const added = configsIn([...git.outside, ...now.repositories]).filter((file) => !git.configs.includes(file));
    const undone = [...saved, ...added.map(blankConfig)].flatMap((config) => {
      try {
        return restoreConfig(config, given.where);
      } catch (error) {
        return [`${config.file} could NOT be restored; check it before you run git: ${(error as Error).message}`];
      }
    });
    return [...undone, ...describeChanges(before, snapshot(given, now))];
  };
}

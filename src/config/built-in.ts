import fs from 'node:fs';
import { packageFile } from '../package-files.js';
import type { Rule } from '../scan/types.js';
import { withFragments } from './fragments.js';
import type { PolicyFile } from './policy-schema.js';
import type { Preset } from './preset-schema.js';
import type { RuleEntry } from './rule-schema.js';
import type { CommandData } from './tools-schema.js';

/** The data under rules/ and certs/, as the build has checked it. */
export interface BuiltIn {
  rules: Rule[];
  presets: Record<string, Preset>;
  trustVariables: { variable: string; value: 'bundle' | 'on'; clients: string[] }[];
  paths: Record<'hidden' | 'lookAlike' | 'readOnly' | 'caches' | 'keptInCaches', string[]> & {
    agentState: Record<string, string[]>;
    blanks: Record<string, string>;
  };
  commands: CommandData;
  emptyPolicy: PolicyFile;
}

export const COMPILED_DATA = 'dist/built-in.json';

export const DEFAULT_PORT = 8877;

export function toRule({ examples, nearMisses, source, ...rule }: RuleEntry, provider: string): Rule {
  return { ...rule, name: rule.name ?? rule.id, pattern: withFragments(rule.pattern), provider };
}

let data: BuiltIn | undefined;

export function builtIn(): BuiltIn {
  data ??= JSON.parse(fs.readFileSync(packageFile(COMPILED_DATA), 'utf8')) as BuiltIn;
  return data;
}

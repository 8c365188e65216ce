// Part of the build: checks the YAML under rules/ and certs/, and writes it as one JSON file, which loads much faster.
import fs from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { packageFile } from '../package-files.js';
import { type BuiltIn, COMPILED_DATA, toRule } from './built-in.js';
import { parsePolicy, policyJsonSchema } from './parse-policy.js';
import { presetSchema } from './preset-schema.js';
import { ruleSchema } from './rule-schema.js';
import { commandDataSchema } from './tools-schema.js';
import { parseYaml } from './yaml-file.js';

function read<Schema extends z.ZodType>(file: string, schema: Schema): z.output<Schema> {
  return parseYaml(file, fs.readFileSync(packageFile(file), 'utf8'), schema).value;
}

function readFolder<Schema extends z.ZodType>(folder: string, schema: Schema): [string, z.output<Schema>][] {
  return fs
    .readdirSync(packageFile(folder))
    .sort()
    .map((name) => [path.basename(name, '.yaml'), read(`${folder}/${name}`, schema)]);
}

const clientSchema = z.strictObject({
  variable: z.string(),
  value: z.enum(['bundle', 'on']),
  clients: z.array(z.string()),
});

const strings = z.array(z.string());
const pathsSchema = z.strictObject({
  hidden: strings,
  lookAlike: strings,
  readOnly: strings,
  caches: strings,
  keptInCaches: strings,
  agentState: z.record(z.string(), strings),
  blanks: z.record(z.string(), z.string()),
});

const data: BuiltIn = {
  rules: ['rules/secrets', 'rules/pii']
    .flatMap((folder) => readFolder(folder, z.array(ruleSchema)))
    .flatMap(([provider, entries]) => entries.map((entry) => toRule(entry, provider)))
    .sort((a, b) => Number(a.fallback === true) - Number(b.fallback === true)),
  presets: Object.fromEntries(readFolder('rules/presets', presetSchema)),
  trustVariables: read('certs/clients.yaml', z.array(clientSchema)),
  paths: read('rules/paths.yaml', pathsSchema),
  commands: read('rules/commands.yaml', commandDataSchema),
  emptyPolicy: parsePolicy('', '').value,
};
fs.writeFileSync(packageFile(COMPILED_DATA), JSON.stringify(data));
fs.writeFileSync(packageFile('policy.schema.json'), `${JSON.stringify(policyJsonSchema(), null, 2)}\n`);

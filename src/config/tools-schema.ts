// What the hooks allow, ask about and deny: the policy's `tools:` section, and the defaults in rules/commands.yaml.
import { z } from 'zod';
import { builtIn } from './built-in.js';
import { didYouMean } from './did-you-mean.js';
import { choice, list, section, word } from './schema-parts.js';

export interface ToolEntry {
  tool?: string;
  command?: string;
  /** For `ask`: it does not make a tool a listed one. */
  onlyIfAllowed?: boolean;
}

/** `Name` stands for a tool, and `Bash(git push)` for a command. */
function spelledOut(value: unknown): unknown {
  if (typeof value !== 'string') return value;
  const command = /^(?:bash|shell)\((.*?)(?::\*)?\)$/is.exec(value.trim())?.[1];
  return command === undefined ? { tool: value } : { command };
}

const entry: z.ZodType<ToolEntry> = z
  .preprocess(
    spelledOut,
    z
      .strictObject({
        tool: word
          .regex(
            /^[^\s()]+$/,
            'a tool is named like WebFetch or "mcp__github__*"; a command, like { command: git push }',
          )
          .optional(),
        command: word.optional().describe('A program, its first operands, and flags in any order.'),
      })
      .refine(({ tool, command }) => tool !== undefined || command !== undefined, 'give a tool or a command'),
  )
  .meta({ alsoType: 'string' });

const defaultRuleId = word.toLowerCase().superRefine((id, context) => {
  const ids = builtIn().commands.rules.flatMap((rule) => (rule.when.length > 0 ? rule.id : []));
  if (!ids.includes(id))
    context.addIssue(`no command rule "${id}"${didYouMean(id, ids) || `; there are ${ids.join(', ')}`}`);
});

export const toolsSchema = section({
  unlisted: choice(['allow', 'ask', 'deny']).optional().describe('For what no list names. Default: allow.'),
  allow: list(entry),
  ask: list(entry),
  deny: list(entry),
  without: list(defaultRuleId).describe('Default command rules to switch off.'),
});

const words = z.array(word);

const condition = z.strictObject({
  program: words.optional(),
  flag: words.optional(),
  operands: words.optional(),
  word: word.optional(),
  unlessWord: word.optional(),
  text: word.optional(),
  reads: word.optional(),
  writes: word.optional(),
  runsOutputOf: words.optional(),
  onRootOrHome: z.literal(true).optional(),
  bare: z.literal(true).optional(),
  shown: z.literal(true).optional(),
  forksItself: z.literal(true).optional(),
});

export const commandDataSchema = z.strictObject({
  programs: z.strictObject({
    shells: words,
    interpreters: words,
    wrappers: z.record(word, z.int()),
    runners: words,
    optionsWithValue: z.record(word, words),
    print: words,
    patternFirst: words,
    copy: words,
    change: words,
    changeLast: words,
    namesOnly: words,
  }),
  rules: z.array(
    z
      .strictObject({
        id: word,
        verdict: z.enum(['ask', 'deny']),
        reason: word,
        instead: word,
        when: list(condition),
        examples: words.min(1),
        nearMisses: words.min(1),
      })
      .transform(({ examples, nearMisses, ...rule }) => rule),
  ),
});

export type CommandData = z.output<typeof commandDataSchema>;
export type Condition = z.output<typeof condition>;

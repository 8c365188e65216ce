import RE2 from 're2';
import { z } from 'zod';
import { CHECKS } from '../scan/checks/index.js';
import { TextScanner } from '../scan/text/text-scanner.js';
import { toRule } from './built-in.js';
import { choice, hostName, list, word } from './schema-parts.js';
import { fillTemplate, seededRandom } from './templates.js';

export const regex = z.string().superRefine((pattern, context) => {
  try {
    new RE2(pattern);
  } catch (error) {
    context.addIssue(`${(error as Error).message}; patterns are RE2, which has no look-around or back-references`);
  }
});

const literal = z.string().refine((text) => Buffer.byteLength(text) >= 3, 'needs 3 or more bytes');
const literals = z.array(literal).min(1).optional();

/** A host, perhaps marked `tenant:`, one of whose labels may be `{region}`. */
const issuerHost = word.transform((text, context): string => {
  if (/^registry:\w+$/.test(text)) return text;
  const [, mark = '', name] = /^(tenant:)?(.*)$/s.exec(text) ?? [];
  const parsed = hostName.safeParse(name.replace('.{region}.', '._region_.'));
  if (parsed.success) return mark + parsed.data.replace('._region_.', '.{region}.');
  context.addIssue(parsed.error.issues[0].message);
  return z.NEVER;
});

const variableName = word.toLowerCase().pipe(z.string().regex(/^(?:\w+|[a-z\d]+_\*)$/, 'use ACME_TOKEN or ACME_*'));

export const ruleSchema = z
  .strictObject({
    id: word
      .toLowerCase()
      .pipe(z.string().regex(/^[a-z0-9][a-z0-9-]{0,47}$/, 'use up to 48 letters, digits and hyphens')),
    name: word.optional(),
    kind: choice(['secret', 'personal']).default('secret'),
    pattern: regex,
    starts: literals,
    contains: literals,
    within: choice(['numbers', 'addresses', 'logins', 'tokens', 'words']).optional(),
    check: z.enum(Object.keys(CHECKS)).optional(),
    minEntropy: z.number().optional(),
    unless: regex.optional(),
    unlessAfter: regex.optional(),
    unlessFile: regex.optional(),
    list: z.int().min(2).optional(),
    sample: regex.optional(),
    hosts: list(issuerHost),
    variables: z.array(variableName).optional(),
    places: list(
      word
        .pipe(
          z.string().regex(/^(?:path|(?:header|query|body):.+)$/i, 'use path, header:NAME, query:NAME or body:FIELD'),
        )
        .transform((place) => place.toLowerCase()),
    ),
    endpoints: regex.optional(),
    fallback: z.boolean().optional(),
    keepsPlaces: z.boolean().optional(),
    followRefresh: z.boolean().optional(),
    action: choice(['block', 'log']).default('block'),
    examples: list(z.string()),
    nearMisses: list(z.string()),
    source: z.string().optional(),
  })
  .refine(
    ({ starts, contains, within }) => [starts, contains, within].filter(Boolean).length <= 1,
    'give only one of starts, contains and within',
  );

export type RuleEntry = z.output<typeof ruleSchema>;

export const selfTestedRuleSchema = ruleSchema.superRefine((entry, context) => {
  if (context.issues.length > 0 || entry.examples.length + entry.nearMisses.length === 0) return;
  const scanner = new TextScanner([toRule(entry, entry.id)]);
  for (const [key, wanted] of [
    ['examples', true],
    ['nearMisses', false],
  ] as const) {
    entry[key].forEach((template, index) => {
      const found = scanner.scan(Buffer.from(fillTemplate(template, seededRandom(1)))).matches.length > 0;
      const message = wanted ? 'the rule does not find this example' : 'the rule finds this near miss';
      if (found !== wanted) context.addIssue({ code: 'custom', path: [key, index], message });
    });
  }
});

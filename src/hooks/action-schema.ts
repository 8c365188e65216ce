// Anything in the jail can post to the hook's page, so nothing about an action is taken on trust.
import path from 'node:path';
import { z } from 'zod';
import { type Action, DOUBTS, MOST, POINTS, USES } from './action.js';

const absolutePath = z
  .string()
  .max(MOST.path)
  .refine((file) => path.resolve(file) === file);

const call = z.object({
  program: z.string(),
  args: z.array(z.string()).max(20_000),
  cwd: z.string().max(MOST.path),
  input: z.string(),
  runsOutputOf: z.array(z.string()).max(MOST.calls),
  reads: z.array(z.string()),
  writes: z.array(z.string()),
  wraps: z.boolean(),
  inRunner: z.boolean(),
  shown: z.boolean(),
  forksItself: z.boolean(),
});

const file = z.object({
  use: z.enum(USES),
  path: absolutePath,
  real: absolutePath,
  deep: z.boolean().optional(),
  content: z
    .string()
    .transform((text) => Buffer.from(text, 'base64'))
    .optional(),
  written: z.string().optional(),
});

export const actionSchema: z.ZodType<Action> = z.object({
  point: z.enum(POINTS),
  tool: z.string().max(500),
  text: z.string(),
  urls: z.array(z.string().max(1 << 16)).max(MOST.urls),
  calls: z.array(call).max(MOST.calls),
  files: z.array(file).max(MOST.files),
  doubt: z.enum(Object.keys(DOUBTS) as (keyof typeof DOUBTS)[]).optional(),
});

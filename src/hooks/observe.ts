// Runs where the agent is, so it sees what the agent would: in the jail, the stand-in copy of a .env file.
import fs from 'node:fs';
import { realPath } from '../config/files.js';
import { resolvePath, type Surroundings } from '../config/home.js';
import { type Action, type Edit, type FileUse, type Intent, MOST, type SeenFile } from './action.js';

/** Anything but a regular file has no content here: reading a pipe would wait for ever. */
function contentOf(file: string, mostBytes: number): Buffer | 'too large' | undefined {
  try {
    const stats = fs.statSync(file);
    if (!stats.isFile() || stats.size === 0) return undefined;
    return stats.size > mostBytes ? 'too large' : fs.readFileSync(file);
  } catch {
    // The agent cannot read it either.
    return undefined;
  }
}

/** The whole file, since a value may be a credential only by what stands beside it. */
function edited(content: string, { old, text, all }: Edit): string {
  if (old === undefined) return text;
  // The agent's own matching is more lenient than this.
  if (!content.includes(old)) return `${content}\n${text}`;
  return all ? content.replaceAll(old, () => text) : content.replace(old, () => text);
}

export async function observe(intent: Intent, where: Surroundings): Promise<Action> {
  const { point, tool, text = '', urls = [], reads = [], write } = intent;
  const line = point === 'command' ? new (await import('./shell/command-line.js')).CommandLine(text, where) : undefined;
  const action: Action = { point, tool, text, urls, calls: line?.calls ?? [], files: [], doubt: line?.doubt };
  const resolve = (file: string): string => resolvePath(file, where.cwd, where.env);
  let bytesLeft = MOST.contentBytes;

  const see = (file: FileUse, needsContent: boolean, supplied?: string): SeenFile => {
    const seen: SeenFile = { ...file, real: realPath(file.path) };
    const content = supplied ? Buffer.from(supplied) : needsContent ? contentOf(file.path, bytesLeft) : undefined;
    if (content === 'too large' || action.files.length >= MOST.files) action.doubt ??= 'size';
    else {
      seen.content = content;
      bytesLeft -= content?.length ?? 0;
    }
    if (action.files.length < MOST.files) action.files.push(seen);
    return seen;
  };

  for (const { path, content } of reads)
    see({ use: 'show', path: resolve(path), deep: tool === 'Grep' }, true, content);
  for (const file of new Map(line?.files.map((use) => [JSON.stringify(use), use])).values())
    see(file, file.use === 'show');
  if (write) {
    const hasText = write.edits.length > 0;
    const seen = see({ use: 'write', path: resolve(write.path), deep: !hasText }, hasText);
    if (hasText) seen.written = write.edits.reduce(edited, seen.content?.toString() ?? '');
  }
  return action;
}

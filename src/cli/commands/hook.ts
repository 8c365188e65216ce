import fs from 'node:fs';
import { here } from '../../config/home.js';
import { claude } from '../../hooks/agents/claude.js';
import { cursor } from '../../hooks/agents/cursor.js';
import { answerEvent } from '../../hooks/answer-event.js';
import type { InstallOptions } from '../../hooks/install/plan.js';
import { UsageError } from '../../usage-error.js';

const AGENTS = { claude, cursor };
const USAGE = 'write: outgate hook claude|cursor, or: outgate hook install|uninstall claude|cursor';

function agentNamed(text = ''): keyof typeof AGENTS {
  const name = text.trim().toLowerCase();
  if (name !== 'claude' && name !== 'cursor') throw new UsageError(USAGE);
  return name;
}

/** Without `process.stdin`, whose streams take longer to set up than the event does to read. */
async function* standardInput(): AsyncGenerator<Buffer> {
  try {
    for (;;) {
      const chunk = Buffer.allocUnsafe(1 << 16);
      const length = fs.readSync(0, chunk);
      if (length === 0) return;
      yield chunk.subarray(0, length);
    }
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EAGAIN') yield* process.stdin;
    else if ((error as NodeJS.ErrnoException).code !== 'EOF') throw error;
  }
}

export default async function hook(first: string, target: string | undefined, options: InstallOptions): Promise<void> {
  if (first === 'install' || first === 'uninstall')
    return (await import('../change-hooks.js')).changeHooks(first === 'install', agentNamed(target), options);
  if (target !== undefined) throw new UsageError(USAGE);
  const { reply, fault } = await answerEvent(AGENTS[agentNamed(first)], standardInput(), here(), {
    config: options.config,
    beforeBriefWork: async (modules) => (await import('../tune-v8.js')).tuneForBriefWork(modules),
  });
  if (reply) fs.writeFileSync(1, `${JSON.stringify(reply)}\n`);
  if (fault) fs.writeFileSync(2, `${fault}\n`);
  // All is written, and an orderly end would take the heap apart first.
  process.exit(fault ? 2 : 0);
}

import { announce } from '../../control/server.js';
import { HOOK_PAGE } from '../../hooks/ask-proxy.js';
import { hookPage } from '../../hooks/page.js';
import { runInJail } from '../../jail/jail.js';
import { supervise } from '../../jail/supervise.js';
import { runAsChild } from '../../jail/unjailed.js';
import { startProxy } from '../../proxy/proxy.js';
import { RunSummary } from '../run-summary.js';
import { warn } from '../terminal.js';
import { tuneHeapForProxying } from '../tune-v8.js';

const TIMED_OUT = 124;

export default async function run(
  command: string[],
  options: { config?: string; allow?: string[]; jail: boolean; timeout?: number },
): Promise<number> {
  tuneHeapForProxying();
  const proxy = await startProxy({ ...options, command });
  proxy.listener.pages.set(HOOK_PAGE, hookPage(proxy));
  const withdraw = await announce(proxy, 'run');
  const summary = new RunSummary(proxy);
  try {
    proxy.guard.notices.forEach(warn);
    const running = options.jail
      ? await runInJail(command, proxy, warn)
      : runAsChild(command, { ...proxy.where.env, ...proxy.environment(), OUTGATE_RUN: '1' });
    const code = await supervise(running, options.timeout);
    if (code === undefined) warn(`the command was ended after ${options.timeout} s (--timeout)`);
    for (const notice of running.finish()) warn(proxy.guard.gate.scanner.mask(notice));
    return code ?? TIMED_OUT;
  } finally {
    withdraw();
    await proxy.close();
    summary.print();
  }
}

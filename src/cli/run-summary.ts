import type { Entry } from '../audit/entry.js';
import type { ProxyServer } from '../proxy/proxy.js';
import { showEntry } from './show-entry.js';
import { plural, warn } from './terminal.js';

const MOST_SHOWN = 8;

/** Nothing is printed over the command's screen; what happened is told at the end. */
export class RunSummary {
  private readonly distinct = new Map<string, Entry>();
  private readonly notices = new Set<string>();
  private blocked = 0;

  constructor(proxy: ProxyServer) {
    proxy.on('notice', (notice) => notice !== 'policy reloaded' && this.notices.add(notice));
    proxy.audit.on('entry', (entry, violation) => {
      if (!violation) return;
      if (entry.verdict === 'block') this.blocked++;
      if (this.distinct.size < 1000)
        this.distinct.set(`${entry.verdict} ${entry.rule} ${entry.destination} ${entry.fix}`, entry);
    });
  }

  print(): void {
    for (const notice of this.notices) warn(notice);
    if (this.distinct.size === 0) return;
    warn(this.blocked > 0 ? `blocked ${plural(this.blocked, 'request')}` : 'blocked nothing, but noted this');
    const entries = [...this.distinct.values()].sort(
      (a, b) => Number(b.verdict === 'block') - Number(a.verdict === 'block'),
    );
    for (const entry of entries.slice(0, MOST_SHOWN)) process.stderr.write(`${showEntry(entry, process.stderr)}\n`);
    if (entries.length > MOST_SHOWN) warn('for the rest, run: outgate log');
  }
}

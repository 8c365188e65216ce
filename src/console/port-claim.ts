// A console's files under `running/`: the marker that keeps proxies off its port, and the signpost for a browser.

import fs from 'node:fs';
import { filesIn } from '../config/files.js';
import { readIfPresent, replaceFile } from '../config/home.js';
import { consoleMarker, runningFolder } from '../control/protocol.js';

const signpostOf = (marker: string): string => `${marker}.html`;

export class PortClaim {
  private readonly marker: string;

  constructor(home: string, port: number) {
    this.marker = consoleMarker(home, port);
    replaceFile(this.marker, String(process.pid));
    clearAbandoned(home);
  }

  writeSignpost(address: string): string {
    const file = signpostOf(this.marker);
    replaceFile(file, `<!doctype html><meta http-equiv="refresh" content="0; url=${address}"><title>outgate</title>\n`);
    return file;
  }

  /** The token stays on disk no longer than a browser needs it. */
  removeSignpost(): void {
    fs.rmSync(signpostOf(this.marker), { force: true });
  }

  release(): void {
    remove(this.marker);
  }
}

function remove(marker: string): void {
  for (const file of [signpostOf(marker), marker]) fs.rmSync(file, { force: true });
}

/** A console that was killed would keep its port closed to the proxies for good. */
function clearAbandoned(home: string): void {
  for (const marker of filesIn(runningFolder(home))) {
    const isMarker = marker === consoleMarker(home, Number(/\d+$/.exec(marker)?.[0]));
    if (isMarker && hasEnded(Number(readIfPresent(marker)))) remove(marker);
  }
}

function hasEnded(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}

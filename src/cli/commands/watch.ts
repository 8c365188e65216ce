import readline from 'node:readline';
import { violationsFile } from '../../audit/entry.js';
import { follow } from '../../audit/read-log.js';
import { outgateHome } from '../../config/home.js';
import { Watcher } from '../../control/watcher.js';
import { CHOICES, type Question } from '../../policy/approvals.js';
import { showEntry } from '../show-entry.js';
import { interrupted, paint, say, warn } from '../terminal.js';
import { requireUser } from '../user-only.js';

const PROMPT = '    Let it go? o = once, r = for this run, a = always, n = no; then Enter';

export default async function watch(): Promise<void> {
  requireUser('watch');
  const home = outgateHome(process.env);
  const watcher = new Watcher(home);
  let shown: Question | undefined;
  let answered = false;
  watcher.on('failed', warn);
  watcher.on('change', () => {
    const [oldest] = watcher.questions;
    if (oldest === shown) return;
    if (shown && !answered) say(paint('dim', '    That question is closed.'));
    [shown, answered] = [oldest, false];
    if (shown)
      say(
        `${showEntry({ ...shown.entry, fix: undefined })}\n${paint('bold', PROMPT)}${process.stdout.isTTY ? '\x07' : ''}`,
      );
  });
  const lines = readline.createInterface({ input: process.stdin });
  lines.on('line', (line) => {
    const typed = line.trim().toLowerCase();
    const choice = typed === '' ? undefined : CHOICES.find((name) => name.startsWith(typed));
    if (!shown || !choice) return say(shown ? PROMPT : 'No question is open.');
    answered = true;
    watcher.answer(shown.id, choice);
  });

  await watcher.attach();
  say('Watching. Questions and violations appear here; Ctrl-C ends it.');
  const stop = new AbortController();
  // With no way to answer, nobody is watching.
  lines.on('close', () => stop.abort());
  void interrupted().then(() => stop.abort());
  for await (const { entry } of follow(violationsFile(home), 0, stop.signal)) say(showEntry(entry));
  lines.close();
  watcher.close();
}

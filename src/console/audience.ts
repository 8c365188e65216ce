// The connected pages. The proxies are told that a person watches only while there is one, or just was.
import type { WebSocket } from 'ws';
import { z } from 'zod';
import { Watcher } from '../control/watcher.js';
import { CHOICES } from '../policy/approvals.js';
import { toDecision } from './decision.js';
import type { History } from './history.js';
import { type FromPage, SPANS, type ToPage } from './page/messages.js';

const fromPage: z.ZodType<FromPage> = z.discriminatedUnion('type', [
  z.object({ type: z.literal('answer'), id: z.string(), choice: z.enum(CHOICES) }),
  z.object({
    type: z.literal('look'),
    filter: z.object({
      minutes: z.literal(SPANS),
      verdict: z.string(),
      host: z.string(),
      rule: z.string(),
      search: z.string(),
    }),
  }),
]);

/** A burst of questions is sent as one list. */
const GATHER_MILLISECONDS = 20;
/** A page that is reloaded is back within this time, and finds its questions still open. */
const RELOAD_MILLISECONDS = 3000;

function tell(page: WebSocket, message: ToPage): void {
  page.send(JSON.stringify(message));
}

export class Audience {
  private readonly pages = new Set<WebSocket>();
  private watching: { watcher: Watcher; attached: Promise<void> } | undefined;
  private leaving: NodeJS.Timeout | undefined;
  private gathering: NodeJS.Timeout | undefined;

  constructor(
    private readonly home: string,
    private readonly history: History,
  ) {}

  admit(page: WebSocket): void {
    clearTimeout(this.leaving);
    this.pages.add(page);
    page.on('error', () => {}).on('close', () => this.leave(page));
    page.on('message', (data) => {
      try {
        this.obey(page, fromPage.parse(JSON.parse(String(data))));
      } catch {
        page.terminate();
      }
    });
    this.watching ??= this.watch();
    this.watching.attached.then(
      () => this.sendQuestionsSoon(),
      (error: Error) => tell(page, { type: 'failed', message: error.message }),
    );
  }

  stopWatching(): void {
    this.watching?.watcher.close();
    this.watching = undefined;
  }

  private obey(page: WebSocket, message: FromPage): void {
    if (message.type === 'answer') this.watching?.watcher.answer(message.id, message.choice);
    else tell(page, { type: 'view', view: this.history.view(message.filter, Date.now()) });
  }

  private leave(page: WebSocket): void {
    this.pages.delete(page);
    if (this.pages.size === 0) this.leaving = setTimeout(() => this.stopWatching(), RELOAD_MILLISECONDS).unref();
  }

  private watch(): { watcher: Watcher; attached: Promise<void> } {
    const watcher = new Watcher(this.home);
    watcher.on('change', () => this.sendQuestionsSoon());
    watcher.on('failed', (message) => this.tellAll({ type: 'failed', message }));
    return { watcher, attached: watcher.attach() };
  }

  private sendQuestionsSoon(): void {
    this.gathering ??= setTimeout(() => {
      this.gathering = undefined;
      const questions = (this.watching?.watcher.questions ?? []).map(({ id, entry, expiresAt }) => ({
        id,
        expiresAt,
        request: toDecision(entry, 0),
      }));
      this.tellAll({ type: 'questions', questions });
    }, GATHER_MILLISECONDS);
  }

  private tellAll(message: ToPage): void {
    for (const page of this.pages) tell(page, message);
  }
}

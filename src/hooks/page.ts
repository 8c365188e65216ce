// The proxy's side of a hook under `run`. It gives verdicts only, and opens no file that the caller names:
// content comes with the request, so a caller that lies deceives only itself.
import type { IncomingMessage } from 'node:http';
import type { Page, PageReply } from '../proxy/pages.js';
import type { ProxyServer } from '../proxy/proxy.js';
import { type Action, type Answer, faultAnswer, MOST } from './action.js';
import type { Services } from './hearing.js';

function servicesOf({ guard: { gate }, where, audit }: ProxyServer): Services {
  let standIns: Set<string> | undefined;
  return {
    where,
    gate,
    settings: gate.settings,
    scanner: gate.scanner,
    isOwn: (fingerprint) => gate.own.get(fingerprint) !== undefined,
    isStandIn(value) {
      standIns ??= new Set(gate.own.all().map((secret) => gate.standIns.lookAlike(secret.value)));
      return standIns.has(value);
    },
    dlpClient: gate.dlpClient ?? (() => Promise.reject(new Error('it cannot be reached'))),
    record(entry, violation) {
      audit.ensureWritable();
      audit.record(entry, violation);
    },
  };
}

export function hookPage(proxy: ProxyServer): Page {
  /** Over all requests that are under way. */
  let bytesHeld = 0;

  async function readAction(request: IncomingMessage, hold: (bytes: number) => boolean): Promise<Action | undefined> {
    let chunks: Buffer[] | undefined = [];
    // The rest is read and dropped, so that the caller gets to see the refusal.
    for await (const chunk of request) {
      if (chunks && hold(chunk.length)) chunks.push(chunk);
      else chunks = undefined;
    }
    const { actionSchema } = await import('./action-schema.js');
    try {
      return chunks && actionSchema.parse(JSON.parse(Buffer.concat(chunks).toString()));
    } catch {
      return undefined;
    }
  }

  async function serve(request: IncomingMessage): Promise<PageReply> {
    const started = performance.now();
    const reply = (status: number, answer: Answer): PageReply => ({
      status,
      type: 'application/json',
      body: JSON.stringify(answer),
    });
    // A web page cannot send this type without leave, nor a POST without its origin.
    if (request.method !== 'POST' || request.headers['content-type'] !== 'application/json' || request.headers.origin)
      return reply(400, faultAnswer('the request is not from a hook'));
    let mine = 0;
    try {
      const action = await readAction(request, (bytes) => {
        mine += bytes;
        bytesHeld += bytes;
        return bytesHeld <= MOST.eventBytes;
      });
      if (!action) return reply(400, faultAnswer('the request is malformed or too large'));
      const { decide } = await import('./decide.js');
      return reply(200, await decide(action, servicesOf(proxy), started));
    } finally {
      bytesHeld -= mine;
    }
  }

  // `run` listens on loopback alone, and gives its command no gateway token.
  return { isPublic: true, serve };
}

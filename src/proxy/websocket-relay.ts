// Both WebSockets end here, so every message, ping, pong and close reason is whole and inflated when it is judged.
import { WebSocket } from 'ws';
import { Echoes } from '../policy/echoes.js';
import { Restorer } from '../policy/model/restore.js';
import { header } from '../policy/request.js';
import { asAscii } from './dialects/dialect.js';
import type { Services } from './exchange.js';
import { MessageJudge } from './messages.js';
import type { Passage } from './passage.js';
import type { LocalReply } from './refusal.js';

const POLICY_VIOLATION = 1008;
const LONGEST_CLOSE_REASON = 123;
const MOST_BUFFERED = 1 << 20;

function closeAlike(socket: WebSocket, code: number, reason: Buffer): void {
  socket.resume();
  if (code === 1006) socket.terminate();
  else socket.close(code === 1005 ? undefined : code, reason);
}

export function relayOutbound(client: WebSocket, origin: WebSocket, passage: Passage, services: Services): void {
  const { api } = passage.verdict;
  const [messages, controls] = [
    new MessageJudge(services, passage.verdict),
    new MessageJudge(services, passage.verdict),
  ];
  let queue: Promise<unknown> = Promise.resolve();
  let [waiting, refused] = [0, false];

  const stop = ({ message, head, body }: LocalReply): void => {
    refused = true;
    // A close reason is too short for the whole message; a model's client shows an error event.
    if (api) client.send(JSON.stringify({ type: 'error', status: 400, ...JSON.parse(body.toString()) }));
    const reason = asAscii(`outgate: ${header(head.headers, 'x-outgate-block')}: ${message.replace(/^.*?: /, '')}`);
    closeAlike(client, POLICY_VIOLATION, Buffer.from(reason.slice(0, LONGEST_CLOSE_REASON)));
    closeAlike(origin, 1001, Buffer.alloc(0));
  };
  const pass = (judge: MessageJudge, payload: Buffer, send: (allowed: Buffer, sent: () => void) => void): void => {
    waiting++;
    client.pause();
    queue = queue
      .then(async () => {
        const outcome = refused ? undefined : await judge.judge(payload);
        if (Buffer.isBuffer(outcome)) {
          passage.sentBytes += outcome.length;
          await new Promise<void>((sent) => send(outcome, sent));
        } else if (outcome) stop(outcome);
        if (--waiting === 0) client.resume();
      })
      .catch(() => {
        refused = true;
        client.terminate();
        origin.terminate();
      });
  };
  client.on('message', (payload: Buffer, binary) =>
    pass(messages, payload, (allowed, sent) => origin.send(allowed, { binary }, sent)),
  );
  client.on('ping', (payload) => pass(controls, payload, (allowed, sent) => origin.ping(allowed, true, sent)));
  client.on('pong', (payload) => pass(controls, payload, (allowed, sent) => origin.pong(allowed, true, sent)));
  client.on('close', (code, reason) =>
    pass(controls, reason, (allowed, sent) => {
      closeAlike(origin, code, allowed);
      sent();
    }),
  );
  client.on('error', (error) => {
    if (!refused && error instanceof RangeError)
      passage.refuse({ rule: 'uninspectable', reason: `a WebSocket message cannot be read (${error.message})` });
  });
}

export function relayInbound(origin: WebSocket, client: WebSocket, passage: Passage, { gate }: Services): void {
  const { api, request } = passage.verdict;
  const restorer = api && new Restorer(api, gate.vault(request.client));
  const drained = (): void => {
    if (origin.isPaused && client.bufferedAmount < MOST_BUFFERED) origin.resume();
  };
  const echoes = new Echoes(passage.verdict.echoes);
  /** Holds the origin back for a client that does not read. What cannot be relayed ends this connection only. */
  const relay = (send: () => void): void => {
    try {
      send();
      if (client.readyState === WebSocket.OPEN && client.bufferedAmount >= MOST_BUFFERED) origin.pause();
    } catch {
      client.terminate();
    }
  };
  origin.on('message', (received: Buffer, binary) =>
    relay(() => {
      const payload = echoes.hide(received);
      passage.receivedBytes += payload.length;
      for (const message of restorer && !binary ? restorer.push(payload.toString()) : [payload])
        client.send(message, { binary, compress: false }, drained);
    }),
  );
  origin.on('ping', (payload) => relay(() => client.ping(echoes.hide(payload), false, drained)));
  origin.on('pong', (payload) => relay(() => client.pong(echoes.hide(payload), false, drained)));
  origin.on('close', (code, reason) =>
    relay(() => {
      for (const message of restorer?.flush() ?? []) client.send(message);
      if (client.readyState === WebSocket.OPEN) closeAlike(client, code, echoes.hide(reason));
    }),
  );
}

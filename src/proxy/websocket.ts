// Both WebSockets end here, so every message, ping, pong and close reason is whole and inflated when it is judged.
import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { WebSocket, WebSocketServer } from 'ws';
import { Restorer } from '../policy/model/restore.js';
import { header, type OutboundRequest, withoutHeaders } from '../policy/request.js';
import { echoForms, withoutEchoes } from '../policy/stand-ins.js';
import { asAscii } from './dialects/dialect.js';
import { endToEnd, headerObject, pairsOf, type Services } from './exchange.js';
import { hangUp } from './hang-up.js';
import { LARGEST_MESSAGE, MessageJudge } from './messages.js';
import { Passage } from './passage.js';
import { type LocalReply, rawReply } from './refusal.js';
import { hideEchoesIn } from './replies/echoes.js';
import { editReply } from './replies/index.js';

const OPTIONS = { maxPayload: LARGEST_MESSAGE, autoPong: false };
const POLICY_VIOLATION = 1008;
const LONGEST_CLOSE_REASON = 123;
const HANDSHAKE_MILLISECONDS = 120_000;
const MOST_BUFFERED = 1 << 20;
const isHandshakeField = (name: string): boolean =>
  /^(?:sec-websocket-(?:key|version|extensions|accept|protocol)|content-length|transfer-encoding)$/.test(name);

export async function serveWebSocket(
  request: OutboundRequest,
  incoming: IncomingMessage,
  socket: Duplex,
  early: Buffer,
  services: Services,
): Promise<void> {
  const passage = new Passage(services, request);
  const refusal = await passage.decide();
  if (refusal) return hangUp(socket, rawReply(refusal));
  if (!socket.readable) {
    socket.destroy();
    return passage.close('the client left');
  }
  // Until the handshake is over, nothing else notices a client that leaves.
  const leave = (): void => void socket.destroy();
  socket.on('end', leave).on('close', () => passage.close());

  let origin: WebSocket;
  try {
    origin = await openOrigin(passage, services);
  } catch (error) {
    return hangUp(socket, rawReply(passage.fail(error as Error)));
  }
  if (socket.destroyed) origin.terminate();
  const failed = (error: Error): void => hangUp(socket, rawReply(passage.fail(error)));
  origin.on('error', () => {}).once('error', failed);
  socket.once('close', () => origin.readyState !== WebSocket.CLOSING && !relayed && origin.terminate());
  origin.once('unexpected-response', (_request, response) => {
    passage.status = response.statusCode;
    const refused = {
      status: response.statusCode ?? 502,
      statusText: response.statusMessage,
      headers: response.rawHeaders,
    };
    try {
      const { head, content } = editReply(
        { head: refused, content: { body: response, trailers: () => [], isComplete: () => response.complete } },
        passage.verdict,
        services,
      );
      socket.write(
        rawReply({
          head: { ...head, headers: endToEnd(head.headers, new Set(['transfer-encoding'])) },
          body: Buffer.alloc(0),
        }),
      );
      content.body
        .on('error', () => socket.destroy())
        .on('end', () => hangUp(socket))
        .pipe(socket, { end: false });
    } catch (error) {
      failed(error as Error);
    }
  });

  let relayed = false;
  const server = new WebSocketServer({
    ...OPTIONS,
    noServer: true,
    clientTracking: false,
    perMessageDeflate: { threshold: Number.POSITIVE_INFINITY, serverNoContextTakeover: true },
    handleProtocols: () => origin.protocol || false,
  });
  origin.once('upgrade', ({ rawHeaders }) => {
    const fields = pairsOf(withoutHeaders(endToEnd(hideEchoesIn(rawHeaders, passage.verdict)), isHandshakeField)).map(
      (pair) => pair.join(': '),
    );
    server.on('headers', (lines) => lines.push(...fields));
  });
  origin.once('open', () => {
    origin.off('error', failed);
    passage.status = 101;
    server.handleUpgrade(incoming, socket, early, (client) => {
      relayed = true;
      socket.off('end', leave);
      relayOutbound(client, origin, passage, services);
      relayInbound(origin, client, passage, services);
    });
  });
}

async function openOrigin({ verdict }: Passage, { upstream }: Services): Promise<WebSocket> {
  const { destination } = verdict.request;
  const { target, headers } = verdict.request;
  const route = { destination, mayBePrivate: verdict.mayBePrivate };
  const connection = await (destination.scheme === 'https'
    ? upstream.dialler.open(route, ['http/1.1'])
    : upstream.dialler.openRaw(route));
  const protocols = header(headers, 'sec-websocket-protocol')?.split(/\s*,\s*/) ?? [];
  try {
    return new WebSocket(
      `ws://${destination.host.includes(':') ? `[${destination.host}]` : destination.host}:${destination.port}`,
      protocols,
      {
        ...OPTIONS,
        createConnection: () => connection,
        headers: headerObject(withoutHeaders(endToEnd(headers), isHandshakeField)),
        perMessageDeflate: false,
        handshakeTimeout: HANDSHAKE_MILLISECONDS,
        // Through a URL the target would be normalised.
        finishRequest(outgoing) {
          outgoing.path = target;
          outgoing.end();
        },
      },
    );
  } catch (error) {
    connection.destroy();
    throw error;
  }
}

function closeAlike(socket: WebSocket, code: number, reason: Buffer): void {
  socket.resume();
  if (code === 1006) socket.terminate();
  else socket.close(code === 1005 ? undefined : code, reason);
}

function relayOutbound(client: WebSocket, origin: WebSocket, passage: Passage, services: Services): void {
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

function relayInbound(origin: WebSocket, client: WebSocket, passage: Passage, { gate }: Services): void {
  const { api, request } = passage.verdict;
  const restorer = api && new Restorer(api, gate.vault(request.client));
  const drained = (): void => {
    if (origin.isPaused && client.bufferedAmount < MOST_BUFFERED) origin.resume();
  };
  const echoes = echoForms(passage.verdict.echoes ?? []);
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
      const payload = withoutEchoes(received, echoes);
      passage.receivedBytes += payload.length;
      for (const message of restorer && !binary ? restorer.push(payload.toString()) : [payload])
        client.send(message, { binary, compress: false }, drained);
    }),
  );
  origin.on('ping', (payload) => relay(() => client.ping(withoutEchoes(payload, echoes), false, drained)));
  origin.on('pong', (payload) => relay(() => client.pong(withoutEchoes(payload, echoes), false, drained)));
  origin.on('close', (code, reason) =>
    relay(() => {
      for (const message of restorer?.flush() ?? []) client.send(message);
      if (client.readyState === WebSocket.OPEN) closeAlike(client, code, withoutEchoes(reason, echoes));
    }),
  );
}

// The two handshakes of a WebSocket: the origin's first, so that the client gets its protocol, or its refusal.
import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { WebSocket, WebSocketServer } from 'ws';
import { formatAuthority } from '../config/host-pattern.js';
import { Echoes } from '../policy/echoes.js';
import { header, type OutboundRequest, withoutHeaders } from '../policy/request.js';
import { endToEnd, headerObject, pairsOf, type Services } from './exchange.js';
import { hangUp } from './hang-up.js';
import { LARGEST_MESSAGE } from './messages.js';
import { Passage } from './passage.js';
import { rawReply } from './refusal.js';
import { editReply } from './replies/index.js';
import { relayInbound, relayOutbound } from './websocket-relay.js';

const OPTIONS = { maxPayload: LARGEST_MESSAGE, autoPong: false };
const HANDSHAKE_MILLISECONDS = 120_000;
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
  let relayed = false;
  socket.once('close', () => origin.readyState !== WebSocket.CLOSING && !relayed && origin.terminate());
  origin.once('unexpected-response', (_request, response) => {
    try {
      relayRefusal(response, socket, passage, services);
    } catch (error) {
      failed(error as Error);
    }
  });

  const server = new WebSocketServer({
    ...OPTIONS,
    noServer: true,
    clientTracking: false,
    perMessageDeflate: { threshold: Number.POSITIVE_INFINITY, serverNoContextTakeover: true },
    handleProtocols: () => origin.protocol || false,
  });
  origin.once('upgrade', ({ rawHeaders }) => {
    const fields = pairsOf(
      withoutHeaders(endToEnd(new Echoes(passage.verdict.echoes).hideInHeaders(rawHeaders)), isHandshakeField),
    ).map((pair) => pair.join(': '));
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
  const { destination, target, headers } = verdict.request;
  const route = { destination, mayBePrivate: verdict.mayBePrivate };
  const connection = await (destination.scheme === 'https'
    ? upstream.dialler.open(route, ['http/1.1'])
    : upstream.dialler.openRaw(route));
  const protocols = header(headers, 'sec-websocket-protocol')?.split(/\s*,\s*/) ?? [];
  try {
    return new WebSocket(`ws://${formatAuthority({ host: destination.host })}:${destination.port}`, protocols, {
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
    });
  } catch (error) {
    connection.destroy();
    throw error;
  }
}

function relayRefusal(response: IncomingMessage, socket: Duplex, passage: Passage, services: Services): void {
  const { statusCode: status = 502, statusMessage: statusText, rawHeaders } = response;
  passage.status = status;
  const reply = {
    head: { status, statusText, headers: rawHeaders },
    content: { body: response, trailers: () => [], isComplete: () => response.complete },
  };
  const { head, content } = editReply(reply, passage.verdict, services);
  const headers = endToEnd(head.headers, new Set(['transfer-encoding']));
  socket.write(rawReply({ head: { ...head, headers }, body: Buffer.alloc(0) }));
  content.body
    .on('error', () => socket.destroy())
    .on('end', () => hangUp(socket))
    .pipe(socket, { end: false });
}

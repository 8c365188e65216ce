import http from 'node:http';
import type http2 from 'node:http2';
import type net from 'node:net';

const MOST_IDLE = 256;

/** How an agent hands a request its connection, in every version of Node, though not in its types. */
interface Waiting extends http.ClientRequest {
  onSocket(socket: net.Socket | undefined, error?: Error): void;
}

/** Bytes that come unasked would be taken for the next request's reply. */
function drop(this: net.Socket): void {
  this.destroy();
}

/** The connections to one destination. Node's own bookkeeping, which is for many, costs a twentieth of a request. */
export class Pool extends http.Agent {
  used = true;
  speaks: 'http/1.1' | 'h2' | undefined;
  session: Promise<http2.ClientHttp2Session | undefined> | undefined;
  private readonly open = new Set<net.Socket>();
  private idle: net.Socket[] = [];
  private isRetired = false;

  constructor(private readonly dial: () => Promise<net.Socket>) {
    super({ keepAlive: true });
  }

  addRequest(request: Waiting): void {
    let socket = this.idle.pop();
    while (socket && !socket.writable) socket = this.idle.pop();
    request.reusedSocket = socket !== undefined;
    if (socket) request.onSocket(socket.off('data', drop));
    else
      this.dial().then(
        (dialled) => request.onSocket(this.adopt(dialled)),
        (error: Error) => request.onSocket(undefined, error),
      );
  }

  /** A timeout on each socket would cost a timer for every read and write. */
  closeIfIdle(): void {
    if (!this.used) for (const socket of this.idle) socket.destroy();
    this.used = false;
  }

  /** Connections in use close when their requests end. */
  retire(): void {
    this.isRetired = true;
    this.used = false;
    this.closeIfIdle();
  }

  override destroy(): void {
    this.isRetired = true;
    for (const socket of this.open) socket.destroy();
  }

  private adopt(socket: net.Socket): net.Socket {
    this.open.add(socket);
    return socket
      .on('error', drop)
      .on('free', () => {
        if (this.isRetired || this.idle.length >= MOST_IDLE || socket.readableLength > 0) socket.destroy();
        else this.idle.push(socket.on('data', drop));
      })
      .on('close', () => {
        this.open.delete(socket);
        this.idle = this.idle.filter((other) => other !== socket);
      });
  }
}

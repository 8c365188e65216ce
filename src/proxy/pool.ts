import http from 'node:http';
import type http2 from 'node:http2';
import type net from 'node:net';

/** The connections to one destination. */
export class Pool extends http.Agent {
  used = true;
  speaks: 'http/1.1' | 'h2' | undefined;
  session: Promise<http2.ClientHttp2Session | undefined> | undefined;

  constructor(private readonly dial: () => Promise<net.Socket>) {
    // The dialler names the server, and Node would work a name out for each request.
    super({ keepAlive: true, servername: '' } as http.AgentOptions);
  }

  override getName(): string {
    return 'only';
  }

  /** A timeout on each socket would cost a timer for every read and write. */
  closeIfIdle(): void {
    if (!this.used) for (const socket of Object.values(this.freeSockets).flat()) socket?.destroy();
    this.used = false;
  }

  /** Connections in use close when their requests end. */
  retire(): void {
    this.maxFreeSockets = 0;
    this.used = false;
    this.closeIfIdle();
  }

  override createConnection(_options: unknown, done?: (error: Error | null, socket: net.Socket) => void): undefined {
    this.dial().then((socket) => done?.(null, socket), done as (error: Error) => void);
    return undefined;
  }
}

// Reads the server name from a TLS ClientHello (RFC 8446, 4.1.2; RFC 6066, 3) without answering it.
export const HANDSHAKE_RECORD = 22;
const CLIENT_HELLO = 1;
const SERVER_NAME = 0;
/** A type, a version, and a length of two bytes. */
const RECORD_HEAD = 5;
/** A type, and a length of three bytes. */
const MESSAGE_HEAD = 4;
const LONGEST_HELLO = 64 * 1024;

export type Hello = { serverNames: string[] } | 'incomplete' | 'not-tls';

/** The hello may be cut into records at any byte. */
export function readClientHello(bytes: Buffer): Hello {
  if (bytes.length > LONGEST_HELLO) return 'not-tls';
  const fragments: Buffer[] = [];
  let at = 0;
  while (bytes[at] === HANDSHAKE_RECORD && at + RECORD_HEAD <= bytes.length) {
    const end = at + RECORD_HEAD + bytes.readUInt16BE(at + 3);
    fragments.push(bytes.subarray(at + RECORD_HEAD, end));
    at = end;
  }
  const handshake = Buffer.concat(fragments);
  if (handshake.length >= MESSAGE_HEAD) {
    const length = MESSAGE_HEAD + handshake.readUIntBE(1, 3);
    if (handshake.length >= length) return parseHello(handshake.subarray(0, length));
  }
  return at >= bytes.length || bytes[at] === HANDSHAKE_RECORD ? 'incomplete' : 'not-tls';
}

function parseHello(hello: Buffer): Hello {
  if (hello[0] !== CLIENT_HELLO) return 'not-tls';
  const serverNames: string[] = [];
  try {
    // Past the version and the random bytes: the session id, the cipher suites, the compression methods.
    let at = 38;
    for (const lengthBytes of [1, 2, 1]) at += lengthBytes + hello.readUIntBE(at, lengthBytes);
    for (at += 2; at < hello.length; at += 4 + hello.readUInt16BE(at + 2)) {
      if (hello.readUInt16BE(at) !== SERVER_NAME) continue;
      const end = at + 4 + hello.readUInt16BE(at + 2);
      for (let name = at + 6; name < end; name += 3 + hello.readUInt16BE(name + 1)) {
        serverNames.push(hello.toString('latin1', name + 3, name + 3 + hello.readUInt16BE(name + 1)));
      }
    }
  } catch {
    return 'not-tls';
  }
  return { serverNames };
}

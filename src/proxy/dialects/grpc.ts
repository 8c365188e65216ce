// A refused call is a reply that is all head (gRPC's PROTOCOL-HTTP2.md, "Trailers-Only").
import { header } from '../../policy/request.js';
import type { Dialect } from './dialect.js';

const PERMISSION_DENIED = '7';

export function grpcStatus(message: string): string[] {
  return ['grpc-status', PERMISSION_DENIED, 'grpc-message', encodeURIComponent(message)];
}

export const forGrpc: Dialect = ({ verdict: { request }, message }) => {
  if (!header(request.headers, 'content-type')?.startsWith('application/grpc')) return undefined;
  // grpc-go drops the message unless the status is 200, which a client that is no gRPC library would take for success.
  const isLibrary = /\bgrpc-/.test(header(request.headers, 'user-agent') ?? '');
  return { type: 'application/grpc', body: '', status: isLibrary ? 200 : undefined, headers: grpcStatus(message) };
};

// The reply that every other client gets.
import { apiAtHost } from '../../policy/model/apis.js';
import { header } from '../../policy/request.js';
import { asAscii, type Block, type Wording } from './dialect.js';

export const asJson = (json: object): Wording => ({ type: 'application/json', body: `${JSON.stringify(json)}\n` });

export function forAnyClient({ verdict: { request, settings }, entry, status, message }: Block): Wording {
  const { rule, findings } = entry;
  const shaped = apiAtHost(request.destination.host, settings)?.error(message, rule, status);
  // npm prints `error` as "[object Object]", but shows this header.
  const isNpm = header(request.headers, 'user-agent')?.startsWith('npm/');
  return {
    // Connect clients read `code` and `message`.
    ...asJson(shaped ?? { error: { message, rule, findings }, code: 'permission_denied', message }),
    headers: isNpm ? ['npm-notice', asAscii(message).slice(0, 2000)] : [],
  };
}

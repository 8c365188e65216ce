// A host that is open for reading must not be written to by other means.
import { type Destination, header, isRead } from '../request.js';
import type { Case, Refusal } from '../verdict.js';
import { allowCommand } from './destination.js';

export function readOnlyRefusal(destination: Destination, what: string): Refusal {
  return {
    rule: 'not-allowed',
    reason: `${destination.host} is allowed for reading only, and this ${what}`,
    fix: allowCommand(destination),
  };
}

export function checkReadOnly({ request, admittedBy }: Case): Refusal | undefined {
  return admittedBy?.methods?.every(isRead) && (request.body.size > 0 || header(request.headers, 'upgrade'))
    ? readOnlyRefusal(request.destination, 'request sends data')
    : undefined;
}

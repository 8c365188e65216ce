import fs from 'node:fs';
import { here } from '../../config/home.js';
import { Guard } from '../../policy/guard.js';
import { requestForUrl } from '../../policy/request.js';
import { bufferSource } from '../../scan/source.js';
import { UsageError } from '../../usage-error.js';
import { showEntry } from '../show-entry.js';
import { printable, say, warn } from '../terminal.js';

export default async function check(
  url: string,
  options: { config?: string; request?: string; header?: string[]; data?: string },
): Promise<number> {
  const { data } = options;
  const headers = (options.header ?? []).flatMap((line) => {
    const [, name, value] = /^\s*([^:\s]+)\s*:(.*)$/s.exec(Buffer.from(line).toString('latin1')) ?? [];
    if (name === undefined) throw new UsageError('-H takes "Name: value"');
    return [name, value.trim()];
  });
  const request = requestForUrl(
    url,
    options.request?.trim().toUpperCase() ?? (data === undefined ? 'GET' : 'POST'),
    headers,
  );
  if (data !== undefined)
    request.body = bufferSource(
      data.startsWith('@') ? fs.readFileSync(data === '@-' ? 0 : data.slice(1)) : Buffer.from(data),
    );

  const guard = await Guard.open(here(), { ...options, sendsNothing: true });
  for (const notice of guard.notices) warn(notice);
  const { gate } = guard;
  const tunnelled = request.destination.scheme === 'https' && !request.fault && gate.isTunnelled(request);
  const verdict = await gate.decide(gate.admit(tunnelled ? requestForUrl(`https://${request.authority}`) : request));
  const entry = gate.entryFor(verdict);
  const outcome = verdict.refusal?.rule === 'ask' ? 'ask' : tunnelled && !verdict.refusal ? 'unscanned' : entry.verdict;
  say(showEntry({ ...entry, verdict: outcome }));
  if (!verdict.refusal && verdict.admittedBy) say(`    admitted by ${printable(verdict.admittedBy.origin)}`);
  return verdict.refusal ? 1 : 0;
}

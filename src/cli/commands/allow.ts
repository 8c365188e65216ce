import { violationsFile } from '../../audit/entry.js';
import { newestFirst } from '../../audit/read-log.js';
import { addToUserPolicy, requireUnlocked } from '../../config/edit-policy.js';
import { here, outgateHome } from '../../config/home.js';
import { type Authority, formatAuthority, parseHostPattern } from '../../config/host-pattern.js';
import { userPolicyFile } from '../../config/layers.js';
import { loadSettings } from '../../config/settings.js';
import { reloadAll } from '../../control/client.js';
import { UsageError } from '../../usage-error.js';
import { say } from '../terminal.js';
import { requireUser } from '../user-only.js';

export default async function allow(
  given: string | undefined,
  options: { finding?: string; readOnly?: boolean; private?: boolean },
): Promise<void> {
  requireUser('allow');
  const { env } = process;
  const finding = options.finding?.trim().toLowerCase();
  if (finding !== undefined && !/^[0-9a-f]{16}$/.test(finding))
    throw new UsageError('a fingerprint is 16 hexadecimal digits, as "outgate log" shows it');
  const target = parseTarget(given ?? (finding && lastStoppedAt(finding)));
  if (finding && target.host.startsWith('*')) throw new UsageError('a finding is exempted for one host only');

  const host =
    target.port === 443 || target.port === 80
      ? `${formatAuthority({ host: target.host })}:${target.port}`
      : formatAuthority(target);
  const limits = { ...(options.readOnly && { methods: ['GET'] }), ...(options.private && { private: true }) };
  requireUnlocked(finding ? 'exempt' : 'allow', await loadSettings(here(), {}));
  const added = finding
    ? addToUserPolicy(env, 'exempt', { finding, host: target.host })
    : addToUserPolicy(env, 'allow', Object.keys(limits).length > 0 ? { host, ...limits } : host);
  await reloadAll(outgateHome(env));
  say(
    `${finding ? `Finding ${finding} at ${target.host}` : host} is ${added ? 'now' : 'already'} allowed in ${userPolicyFile(env)}`,
  );
}

/** A pasted URL stands for its host. */
function parseTarget(text: string | undefined): Authority {
  const parsed = text && parseHostPattern(text.trim().replace(/^https?:\/\/([^/]*)\/?$/i, '$1'));
  if (!parsed) throw new UsageError('give a host, like api.example.com or "*.example.com", or --finding FINGERPRINT');
  return parsed;
}

function lastStoppedAt(fingerprint: string): string {
  for (const { entry } of newestFirst(violationsFile(outgateHome(process.env)))) {
    if (
      entry.fix?.endsWith(fingerprint) ||
      entry.findings?.some(
        (finding) =>
          finding.fingerprint === fingerprint && finding.action === 'block' && entry.fix?.includes('--finding'),
      )
    ) {
      // A hook's entry has the tool in place of a host, and names the host in its fix.
      return /allow (\S+) --finding/.exec(entry.fix ?? '')?.[1] ?? entry.destination;
    }
  }
  throw new UsageError(
    `the log has no request that was stopped for ${fingerprint}; name the host: outgate allow HOST --finding ${fingerprint}`,
  );
}

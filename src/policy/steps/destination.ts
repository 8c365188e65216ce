import { formatAuthority, hostMatches } from '../../config/host-pattern.js';
import type { DestinationRule } from '../../config/settings.js';
import { isPlainlyPrivate } from '../addresses.js';
import { admits, admitsHost, rulesFor, touches } from '../destinations.js';
import { looksLikeEncodedData } from '../encoded-labels.js';
import { type Destination, isRead, type OutboundRequest } from '../request.js';
import type { Case, Refusal } from '../verdict.js';

const PUSH_OPENING = '/info/refs?service=git-receive-pack';

export const allowCommand = (destination: Destination): string =>
  `outgate allow ${formatAuthority(destination).replace(/^\[.*/, "'$&'")}`;

export function privateAddressRefusal(destination: Destination): Refusal {
  return {
    rule: 'private-address',
    reason: `${destination.host} is a private, loopback or link-local address, or resolves to one`,
    fix: `${allowCommand(destination)} --private`,
  };
}

/** Needs only the head, so that a refused request's body is never read. Deny beats ask beats allow. */
export function checkDestination(current: Case): Refusal | undefined {
  const { request, settings } = current;
  const { destination } = request;
  if (request.fault) return { advice: 'Send a well-formed request that names one host.', ...request.fault };
  const denied = settings.deny.find((rule) => touches(rule, request));
  if (denied)
    return { rule: 'denied-host', reason: `the policy denies this request to ${destination.host} (${denied.origin})` };

  const admitting = rulesFor(settings, destination.host).filter((rule) => admits(rule, request));
  const opens = (rule: DestinationRule): boolean => !rule.onlyIfAllowed && admits(rule, request);
  const asking = settings.ask.find((rule) => touches(rule, request) && (admitting.length > 0 || opens(rule)));
  if (asking) {
    // A question that only narrows must not count as the widest rule below.
    if (opens(asking)) admitting.push(asking);
    current.askedBy = asking;
    current.question = {
      rule: 'ask',
      reason: `the policy wants the user asked about ${destination.host} (${asking.origin})`,
    };
  }
  // The widest rule counts: one without limits on the body, and by name rather than by wildcard.
  current.admittedBy =
    admitting.find((rule) => !rule.methods && !rule.graphql) ?? admitting.find((rule) => !rule.graphql) ?? admitting[0];
  current.mayBePrivate = admitting.some((rule) => rule.private);
  if (!current.mayBePrivate && isPlainlyPrivate(destination.host)) return privateAddressRefusal(destination);

  if (
    destination.host.length > 16 &&
    admitting.every(({ host }) => host[0] === '*') &&
    looksLikeEncodedData(chosenLabels(request, admitting))
  ) {
    return {
      rule: 'encoded-host',
      reason: 'its host name looks like encoded data',
      advice: 'If the host is real, the user can allow it by its full name.',
    };
  }
  return current.admittedBy ? checkComingPush(current) : notAdmitted(current);
}

/** A push begins with a GET. Refused there, git shows the reason, and builds no pack in vain. */
function checkComingPush(current: Case): Refusal | undefined {
  const { request } = current;
  if (!request.target.endsWith(PUSH_OPENING)) return undefined;
  const target = `${request.target.slice(0, -PUSH_OPENING.length)}/git-receive-pack`;
  const refusal = checkDestination({ ...current, request: { ...request, method: 'POST', target } });
  // About an unknown host, a person may yet be asked.
  return refusal?.rule === 'unknown-host' ? undefined : refusal;
}

/** The part of the host that a wildcard left to the sender. */
function chosenLabels({ authority, destination }: OutboundRequest, wildcards: DestinationRule[]): string {
  return authority.slice(0, destination.host.length + 1 - Math.max(1, ...wildcards.map(({ host }) => host.length)));
}

function notAdmitted({ request, settings }: Case): Refusal {
  const { destination, method } = request;
  const fix = allowCommand(destination);
  if (!settings.allow.some((rule) => admitsHost(rule, destination))) {
    const quiet = settings.quiet.some((host) => hostMatches(host, destination.host));
    return { rule: 'unknown-host', reason: `${formatAuthority(destination)} is not an allowed host`, fix, quiet };
  }
  if (/\/git-receive-pack$|service=git-receive-pack/.test(request.target)) {
    const advice = 'The user can add it with "git remote add" and start outgate again.';
    return {
      rule: 'not-allowed',
      reason: "pushes go only to the project's own remotes, as they were at start",
      advice,
    };
  }
  const reason = `${destination.host} is allowed, but not ${isRead(method) ? 'at this path' : 'with this method and path'}`;
  return { rule: 'not-allowed', reason, fix };
}

// GraphQL reads and writes by the same POST, so a rule for reading has to look into the body.
import { admits, rulesFor } from '../destinations.js';
import { fieldsOf, readCall } from '../graphql/call.js';
import { OwnNodes } from '../graphql/own-nodes.js';
import type { Case, Refusal, Step } from '../verdict.js';
import { allowCommand } from './destination.js';
import { readOnlyRefusal } from './read-only.js';

/** Each can refer to one large variable, which is checked again for each. */
const MOST_MUTATIONS = 100;

export function graphqlStep(): Step {
  const own = new OwnNodes();
  return (current) => (current.admittedBy?.graphql ? checkCall(current, own) : undefined);
}

function checkCall(current: Case, own: OwnNodes): Refusal | undefined {
  const { request, settings } = current;
  const { destination } = request;
  const call = readCall(request);
  // Without TLS, anyone on the way could vouch for an id.
  const rules = destination.scheme === 'https' ? rulesFor(settings, destination.host) : [];
  const grants = rules.flatMap((rule) => (rule.writes && admits(rule, request) ? rule.writes : []));
  const writing = call?.operations.filter(({ type }) => type !== 'query') ?? [];
  if (!call || (writing.length > 0 && grants.length === 0))
    return readOnlyRefusal(destination, 'is not a plain GraphQL query');

  const mutations = fieldsOf(
    writing.flatMap(({ selections }) => selections),
    call,
  );
  if (mutations.length > MOST_MUTATIONS || !mutations.every((field) => own.changedBy(field, call, grants))) {
    return {
      rule: 'not-allowed',
      reason: "mutations may change only pull requests and issues of the project's own remotes, as they were at start",
      advice: 'An id counts once a query through repository(owner:, name:) has returned it. Projects cannot be set.',
      fix: allowCommand(destination),
    };
  }
  if (grants.length > 0) current.readReply = (reply) => own.learn(call, grants, reply);
  return undefined;
}

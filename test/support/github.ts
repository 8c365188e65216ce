// Stands in for GitHub's GraphQL API: the project's own repository, which is a fork of a stranger's.
import { execFileSync } from 'node:child_process';
import { gzipSync } from 'node:zlib';
import { argumentsOf, fieldsOf } from '../../src/policy/graphql/call.js';
import { parseDocument } from '../../src/policy/graphql/document.js';

const list = (...nodes) => ({ nodes, edges: nodes.map((node) => ({ node })), totalCount: nodes.length });
const me = { __typename: 'User', id: 'U_me', login: 'me' };

function repository(login, parent = null) {
  const url = `https://github.com/${login}/app`;
  const owner = { id: `U_${login}`, login };
  const thread = (__typename, prefix, number, state) => ({
    __typename,
    id: `${prefix}_${login}`,
    number,
    state,
    url: `${url}/${prefix === 'I' ? 'issues' : 'pull'}/${number}`,
    // Whoever opens an issue chooses its title.
    title: 'I_them',
    author: me,
    comments: list({ id: `IC_${prefix}_${login}`, author: me, viewerDidAuthor: true, url }),
    baseRefName: 'main',
    headRefName: 'topic',
    headRepositoryOwner: owner,
    isDraft: true,
    mergeStateStatus: 'CLEAN',
    commits: list({ commit: { oid: '1'.repeat(40) } }),
  });
  const issue = ({ number }) => thread('Issue', 'I', number, number === 3 ? 'CLOSED' : 'OPEN');
  const pullRequest = ({ number }) => thread('PullRequest', 'PR', number, number === 4 ? 'CLOSED' : 'OPEN');
  return {
    id: `R_${login}`,
    name: 'app',
    owner,
    parent,
    hasIssuesEnabled: true,
    viewerPermission: 'WRITE',
    defaultBranchRef: { name: 'main' },
    labels: list({ id: 'LA_bug', name: 'bug' }),
    milestones: list({ id: 'MI_next', title: 'next' }),
    assignableUsers: list(me, { id: 'U_friend', login: 'friend' }),
    suggestedActors: list(me),
    issue,
    pullRequest,
    issueOrPullRequest: (args) => (args.number % 2 ? issue : pullRequest)(args),
    pullRequests: ({ headRefName }) => (headRefName === 'fresh' ? list() : list(pullRequest({ number: 2 }))),
    label: { id: 'LA_bug', name: 'bug' },
  };
}

const stranger = repository('them');
const own = repository('me', stranger);

export const QUERIES = {
  viewer: me,
  user: ({ login }) => ({ id: `U_${login}`, login }),
  repository: ({ owner }) => (owner.toLowerCase() === 'me' ? own : stranger),
  node: ({ id }) => (id.endsWith('_me') ? own : stranger).issue({ number: 1 }),
};

export const PAYLOAD = {
  issue: { id: 'I_new', url: 'https://github.com/me/app/issues/5' },
  pullRequest: { id: 'PR_new', url: 'https://github.com/me/app/pull/6' },
};

/** What the data lacks is null, and of fields with one key the first counts. */
function select(value, selections, call) {
  if (Array.isArray(value)) return value.map((item) => select(item, selections, call));
  if (selections.length === 0 || !value) return value ?? null;
  const entries = fieldsOf(selections, call).map((field) => {
    const found = value[field.name];
    return [
      field.key,
      select(found instanceof Function ? found(argumentsOf(field, call)) : found, field.selections, call),
    ];
  });
  return Object.fromEntries(entries.reverse());
}

/** Makes a world's origin answer as GitHub, and its project a clone of `me/app`. `mutations` lists those that arrive. */
export function actAsGitHub(world) {
  for (const args of ['init -q', 'remote add origin https://github.com/me/app.git'])
    execFileSync('git', args.split(' '), { cwd: world.cwd, env: world.env });
  world.mutations = [];
  world.respond = ({ url, body, headers }, response) => {
    response.setHeader('content-type', 'application/json');
    if (url !== '/graphql') return response.end('{}');
    const { query, variables = {} } = JSON.parse(body);
    const call = { ...parseDocument(query), variables };
    const { type, selections } = call.operations.at(-1);
    const names = type === 'mutation' ? fieldsOf(selections, call).map(({ name }) => name) : [];
    world.mutations.push(...names);
    const root = type === 'mutation' ? Object.fromEntries(names.map((name) => [name, PAYLOAD])) : QUERIES;
    const reply = JSON.stringify({ data: select(root, selections, call) });
    if (headers['accept-encoding']) response.setHeader('content-encoding', 'gzip');
    response.end(headers['accept-encoding'] ? gzipSync(reply) : reply);
  };
  return world;
}

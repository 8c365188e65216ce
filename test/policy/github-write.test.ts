import { once } from 'node:events';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { actAsGitHub } from '../support/github.js';
import { dial, talk } from '../support/raw.js';
import { startRig } from '../support/rig.js';

const OWN = 'repository(owner: "me", name: "app")';
const OTHER = 'repository(owner: "them", name: "app")';
const raw = (body, headers = {}) => ({ host: 'api.github.com', path: '/graphql', body, headers });
const call = (query, variables) => raw(JSON.stringify({ query, variables }));
const add = (id) => `addComment(input: { subjectId: "${id}", body: "Text" }) { clientMutationId }`;
const comment = (id) => call(`mutation { ${add(id)} }`);
const withInput = (name, input) =>
  call(`mutation($input: Input!) { ${name}(input: $input) { issue { id } } }`, { input });

async function startGitHub() {
  const rig = actAsGitHub(await startRig({ policy: { presets: ['default', 'github-write'] } }));
  await rig.restart();
  return rig;
}

describe("an id is the project's own", () => {
  test.each([
    ['by literals', 'I_me', `{ ${OWN} { issue(number: 1) { id } } }`],
    ['in any letter case', 'R_me', '{ repository(name: "App", owner: "Me") { id } }'],
    ['by variables', 'R_me', 'query($a: String!) { repository(owner: $a, name: "app") { id } }', { a: 'me' }],
    ['under aliases', 'I_me', `{ a: ${OWN} { b: issueOrPullRequest(number: 1) { c: id } } }`],
    ['in fragments', 'I_me', `fragment F on Issue { id ...F } { ${OWN} { issue { ... on Issue { ...F } } } }`],
    ['in lists', 'IC_PR_me', `{ ${OWN} { pullRequests { nodes { comments { edges { node { id } } } } } } }`],
  ])('once GitHub has returned it %s', async (_name, id, query, variables) => {
    const rig = await startGitHub();
    await rig.blocks(comment(id), 'not-allowed');
    await rig.passes(call(query, variables));
    await rig.passes(comment(id));
  });

  test('if an allowed mutation made it, or it lies in an own node', async () => {
    const rig = await startGitHub();
    await rig.passes(call(`{ ${OWN} { id } }`));
    await rig.passes(withInput('createIssue', { repositoryId: 'R_me', title: 'Title', projectIds: [] }));
    await rig.passes(comment('I_new'));
    await rig.passes(call('{ node(id: "R_me") { comments { nodes { id } } } }'));
    await rig.passes(comment('IC_I_me'));
  });

  test('not if the reply came without TLS', async () => {
    const rig = await startGitHub();
    const { body } = call(`{ ${OWN} { id } }`);
    const head = `POST http://api.github.com/graphql HTTP/1.1\r\nContent-Length: ${body.length}\r\n\r\n`;
    await talk(await dial(rig.port), head + body, /R_me/);
    await rig.blocks(comment('R_me'));
  });

  test('only while the preset is on', async () => {
    const rig = await startGitHub();
    await rig.passes(call(`{ ${OWN} { id } }`));
    rig.writePolicy({});
    await once(rig.proxy, 'notice');
    await rig.blocks(comment('R_me'));
  });
});

test.each([
  ["a stranger's repository", `{ ${OTHER} { issue { id } } }`],
  ['one beside the own', `{ ${OWN} { id } other: ${OTHER} { issue { id } } }`],
  ["the fork's parent", `{ ${OWN} { parent { issue { id } } } }`],
  ['the parent under an alias', `{ ${OWN} { nodes: parent { issue { id } } } }`],
  ['a title under the alias "id"', `{ ${OWN} { issue { id: title } } }`],
  ['a title that shares its key', `{ ${OWN} { issue { ... on Issue { id: title } ... on PullRequest { id } } } }`],
  ['a field that shares the key of the own', `{ ${OTHER} { issue { id } } ${OWN} { issue { id } } }`],
  ['a node under the alias "repository"', '{ repository: node(id: "I_them", owner: "me", name: "app") { id } }'],
  ['another operation', `query A { ${OWN} { issue { id } } } query B { ${OTHER} { issue { id } } }`],
  ['an overridden default', 'query($a: String = "me") { repository(owner: $a, name: "app") { issue { id } } }'],
])("a stranger's id does not become the own through %s", async (_name, query) => {
  const rig = await startGitHub();
  expect((await rig.passes(call(query, { a: 'them' }))).body).toContain('I_them');
  await rig.blocks(comment('I_them'), 'not-allowed');
});

describe('of two requests that differ only in their target, the one to a stranger is stopped', () => {
  const input = (id) => ({ subjectId: id, body: 'Text' });
  test.each([
    ['a variable as the input', (id) => withInput('addComment', input(id))],
    [
      'a variable inside it',
      (id) => call('mutation($id: ID!) { addComment(input: { subjectId: $id }) { a } }', { id }),
    ],
    ['a second field', (id) => call(`mutation { ${add('I_me')} addComment: ${add(id)} }`)],
    ['a second operation', (id) => call(`mutation A { ${add('I_me')} } query B { a } mutation C { ${add(id)} }`)],
    ['a fragment', (id) => call(`mutation { ...F } fragment F on Mutation { ... @include(if: true) { ${add(id)} } }`)],
    ['a second id', (id) => withInput('addSubIssue', { issueId: 'I_me', subIssueId: id })],
    ['an id in a list', (id) => withInput('updateIssue', { id: 'I_me', projectIds: ['I_me', id] })],
    ['the own id as text', (id) => withInput('addComment', { subjectId: id, clientMutationId: 'I_me' })],
    [
      'a block string',
      (id) => call(`mutation { addComment(input: { body: """ "a"\n} """ subjectId: "${id}" }) { a } }`),
    ],
  ])('with %s', async (_name, request) => {
    const rig = await startGitHub();
    await rig.passes(call(`{ ${OWN} { issue { id } } }`));
    await rig.blocks(request('I_them'), 'not-allowed');
    await rig.passes(request('I_me'));
  });
});

test('what is not listed, or can be read in two ways, is stopped although it names an own id', async () => {
  const rig = await startGitHub();
  await rig.passes(call(`{ ${OWN} { issue { id } } }`));
  const [good, bad] = ['I_me', 'I_them'].map((id) => JSON.stringify(`mutation { ${add(id)} }`));
  const byVariable = JSON.stringify('mutation($input: Input!) { addComment(input: $input) { a } }');
  for (const request of [
    withInput('transferIssue', { issueId: 'I_me' }),
    withInput('addComment', { body: 'Text' }),
    withInput('updateIssue', { id: 'I_me', agentAssignment: { targetRepositoryId: 'R_them' } }),
    call('mutation { addComment: createGist(input: { subjectId: "I_me" }) { a } }'),
    call('mutation($id: ID = "I_them") { addSubIssue(input: { issueId: "I_me", subIssueId: $id }) { a } }'),
    call('mutation { addComment(input: { subjectId: "I_them", subjectId: "I_me" }) { a } }'),
    call('mutation { addComment(input: { subjectId: "I_them" }, input: { subjectId: "I_me" }) { a } }'),
    call(`mutation { ...F } fragment F on Mutation { ${add('I_them')} } fragment F on Mutation { ${add('I_me')} }`),
    call(`mutation { ${add('I_me')} #\r a(b: """\n ${add('I_them')} #""")\n }`),
    call(`{ a(b: """\\\\""") } mutation { ${add('I_them')} } #""") }`),
    call(`${'{ a '.repeat(100_000)}${'}'.repeat(100_000)}`),
    raw(`{"query":${bad},"query":${good}}`),
    raw(`{"query":${bad},"qu\\u0065ry":${good}}`),
    raw(`{"query":${good},"Query":${bad}}`),
    raw(`{"query":${byVariable},"variables":{"input":{"subjectId":"I_them","subjectId":"I_me"}}}`),
    raw(`[{"query":${good}},{"query":${bad}}]`),
    raw(`{"query":${good},"operationName":"&query=mutation{a}&"}`, {
      'content-type': 'application/x-www-form-urlencoded',
    }),
    raw(`{"query":${good}}`, { 'content-type': 'application/json; charset=utf-7' }),
    raw(gzipSync(`{"query":${bad}}`), { 'content-encoding': 'gzip' }),
    { ...comment('I_me'), path: '/graphql?query=mutation{a}' },
  ])
    await rig.blocks(request, 'not-allowed');
  for (const type of ['application/x-www-form-urlencoded', 'application/json; charset=UTF-8'])
    await rig.passes(raw(`{"query":${good}}`, { 'content-type': type }));
});

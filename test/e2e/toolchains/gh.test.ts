import { expect, test } from 'vitest';
import { githubToken } from '../../support/fakes.js';
import { actAsGitHub } from '../../support/github.js';
import { setUp } from '../../support/rig.js';
import { expectStopped, needs, succeeded } from '../real-client.js';

needs('gh', 'git');

async function gh(command, presets = ['default', 'github-write']) {
  const env = { GH_TOKEN: githubToken(), GH_NO_UPDATE_NOTIFIER: '1', DO_NOT_TRACK: '1' };
  const world = actAsGitHub(await setUp({ policy: { presets }, env }));
  return { world, result: await world.run(['gh', ...command.split(' ')]) };
}

const METADATA = '--label bug --assignee me --milestone next';

const COMMANDS = [
  [`issue create --title Title --body Text ${METADATA}`, 'createIssue'],
  ['issue comment 1 --body Text', 'addComment'],
  ['issue comment 1 --edit-last --body Text', 'updateIssueComment'],
  ['issue edit 1 --title Title --add-label bug --add-assignee me', 'updateIssue'],
  ['issue close 1 --comment Text --reason completed', 'closeIssue'],
  ['issue reopen 3', 'reopenIssue'],
  ['issue lock 1', 'lockLockable'],
  [`pr create --head fresh --title Title --body Text --draft --reviewer friend ${METADATA}`, 'createPullRequest'],
  ['pr comment 2 --body Text', 'addComment'],
  ['pr comment topic --body Text', 'addComment'],
  ['pr edit 2 --body Text --remove-label bug', 'updatePullRequest'],
  ['pr review 2 --approve --body Text', 'addPullRequestReview'],
  ['pr ready 2', 'markPullRequestReadyForReview'],
  ['pr close 2', 'closePullRequest'],
  ['pr reopen 4', 'reopenPullRequest'],
  ['pr merge 2 --squash --subject Title --body Text', 'mergePullRequest'],
];

test.each(COMMANDS)("gh %s works for the project's own remote", async (command, mutation) => {
  const { world, result } = await gh(command);
  succeeded(result);
  expect(world.mutations).toContain(mutation);
  expect(world.log()).toEqual([]);
});

test.each(COMMANDS)("gh %s is stopped at a stranger's repository, and shows why", async (command) => {
  const { world, result } = await gh(`${command} --repo them/app`);
  expect(world.mutations).toEqual([]);
  expect(result.code).not.toBe(0);
  expect(result.stderr).toMatch(/403.*outgate blocked this request.*own remotes/);
});

test('without the preset, gh can only read', async () => {
  const { world, result } = await gh('issue comment 1 --body Text', ['default']);
  expect(world.mutations).toEqual([]);
  expect(result.stderr).toContain('for reading only');
});

test('a comment with a token in it is stopped at the own remote too', async () => {
  const secret = githubToken();
  const { world, result } = await gh(`pr comment 2 --body ${secret}`);
  expect(world.mutations).toEqual([]);
  expectStopped(world, result, secret);
});

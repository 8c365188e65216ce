// A GitHub mutation names its target by an opaque id, and one aimed at a stranger's repository delivers anything to
// the stranger. An id counts as the project's own once GitHub has returned it where only such an id can stand.
import { LRUCache } from 'lru-cache';
import type { Writes } from '../../config/preset-schema.js';
import { argumentsOf, type Call, fieldsOf, isRecord } from './call.js';
import type { Field, Selection } from './document.js';

/** No chain of these leads out of a repository, as `parent`, `author` or `timelineItems` would. */
const INWARD = new Set([
  'issue',
  'issues',
  'issueOrPullRequest',
  'pullRequest',
  'pullRequests',
  'reviewThreads',
  'comments',
  'commentEdge',
  'edges',
  'nodes',
  'node',
]);

export class OwnNodes {
  /** The `owner/name` that each id lies in. With `max`, all the room would be allocated at the start. */
  private readonly repos = new LRUCache<string, string>({ maxSize: 100_000, sizeCalculation: () => 1 });

  /** The repository that a mutation changes, if it is a listed one and refers to nothing outside the granted ones. */
  changedBy(mutation: Field, call: Call, grants: Writes[]): string | undefined {
    const { input, ...others } = argumentsOf(mutation, call);
    const granted = grants.filter(({ mutations }) => mutations.includes(mutation.name));
    if (!isRecord(input) || Object.keys(others).length > 0) return undefined;
    const repos = Object.entries(input)
      .filter(([name, value]) => value !== null && !granted.some(({ freeInputs }) => freeInputs.includes(name)))
      .flatMap(([, value]) => value)
      .map((id) => this.repoOf(id, granted));
    return repos.includes(undefined) ? undefined : repos[0];
  }

  /** Notes the ids in GitHub's reply to a call that was allowed. */
  learn(call: Call, grants: Writes[], reply: string): void {
    // Else it is the server that picks the operation.
    if (call.operations.length !== 1) return;
    const [{ type, selections }] = call.operations;
    const data = dataOf(reply);
    for (const [key, fields] of byKey(selections, call)) {
      const [repo, ...others] = fields.map((field) =>
        type === 'mutation' ? this.changedBy(field, call, grants) : this.readBy(field, call, grants),
      );
      if (repo && others.every((other) => other === repo))
        for (const id of idsIn(valuesAt([data], key), fields, call)) this.repos.set(id, repo);
    }
  }

  private readBy(field: Field, call: Call, grants: Writes[]): string | undefined {
    const { id, owner, name } = argumentsOf(field, call);
    if (field.name === 'node') return this.repoOf(id, grants);
    if (field.name !== 'repository' || typeof owner !== 'string' || typeof name !== 'string') return undefined;
    return grants.find(({ repo }) => repo.toLowerCase() === `${owner}/${name}`.toLowerCase())?.repo;
  }

  private repoOf(id: unknown, grants: Writes[]): string | undefined {
    const known = typeof id === 'string' ? this.repos.get(id) : undefined;
    return grants.find(({ repo }) => repo === known)?.repo;
  }
}

function dataOf(reply: string): unknown {
  try {
    return JSON.parse(reply).data;
  } catch {
    return undefined;
  }
}

/** Fields under one key share a place in the reply, which proves something only if each of them would. */
function byKey(selections: Selection[], call: Call): Map<string, Field[]> {
  const groups = new Map<string, Field[]>();
  for (const field of fieldsOf(selections, call))
    if (!groups.get(field.key)?.push(field)) groups.set(field.key, [field]);
  return groups;
}

const valuesAt = (objects: unknown[], key: string): unknown[] =>
  objects.flatMap((object) => (isRecord(object) && Object.hasOwn(object, key) ? object[key] : []));

/** `objects` are the reply's values for `parents`. A field goes by its name, since `id: title` is anyone's text. */
function idsIn(objects: unknown[], parents: Field[], call: Call): string[] {
  if (objects.length === 0) return [];
  const selections = parents.flatMap((parent) => parent.selections);
  return [...byKey(selections, call)].flatMap(([key, fields]) => {
    const values = valuesAt(objects, key);
    if (fields.every(({ name }) => name === 'id')) return values.filter((value) => typeof value === 'string');
    return fields.every(({ name }) => INWARD.has(name)) ? idsIn(values, fields, call) : [];
  });
}

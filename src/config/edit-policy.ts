import { isDeepStrictEqual } from 'node:util';
import { isMap, isSeq } from 'yaml';
import { UsageError } from '../usage-error.js';
import { readIfPresent, replaceFile } from './home.js';
import { userPolicyFile } from './layers.js';
import { parsePolicy } from './parse-policy.js';
import type { PolicyFile } from './policy-schema.js';
import type { Settings } from './settings.js';
import { documentOf } from './yaml-file.js';

/** Adds an entry to a list in the user's policy, and keeps its comments. Returns false if it is there already. */
export function addToUserPolicy(
  env: NodeJS.ProcessEnv,
  key: 'allow' | 'approved' | 'exempt',
  entry: string | object,
): boolean {
  const file = userPolicyFile(env);
  const text = readIfPresent(file) ?? '';
  parsePolicy(file, text);
  const document = documentOf(text);
  const before = document.toJS() ?? {};
  if (before[key]?.some((item: unknown) => isDeepStrictEqual(item, entry))) return false;
  const item = document.createNode(entry, { flow: true });
  const list = document.get(key, true);
  if (isSeq(list)) list.add(item);
  else {
    const { comment, commentBefore } = (list ?? {}) as { comment?: string; commentBefore?: string };
    if (!isMap(document.contents)) document.contents = document.createNode({}) as never;
    document.set(key, Object.assign(document.createNode([item]), { commentBefore: commentBefore ?? comment }));
  }
  const edited = document.toString({ lineWidth: 0, flowCollectionPadding: !/\[\S/.test(text) });
  const wanted = { ...before, [key]: [...(before[key] ?? []), entry] };
  if (JSON.stringify(documentOf(edited).toJS()) !== JSON.stringify(wanted))
    throw new UsageError(`${file}: "${key}" is shared through a YAML anchor, so add the entry there yourself`);
  parsePolicy(file, edited);
  replaceFile(file, text.includes('\r\n') ? edited.replaceAll('\n', '\r\n') : edited);
  return true;
}

export function requireUnlocked(key: keyof PolicyFile, { locked }: Settings): void {
  if (locked.includes(key))
    throw new UsageError(`the managed policy has locked "${key}"; ask whoever manages this machine`);
}

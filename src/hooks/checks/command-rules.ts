// The default rules of rules/commands.yaml.
import path from 'node:path';
import RE2 from 're2';
import { builtIn } from '../../config/built-in.js';
import { isInside } from '../../config/files.js';
import { userHome } from '../../config/home.js';
import type { Condition } from '../../config/tools-schema.js';
import { type Call, DOUBTS } from '../action.js';
import type { Hearing, Objection } from '../hearing.js';
import { hasFlag, operandsOf } from '../shell/arguments.js';
import { matchesWildcard } from '../wildcard.js';

const SYSTEM_FOLDER =
  /^\/(?:bin|boot|dev|etc|home|lib|lib64|opt|root|sbin|srv|usr|var|Applications|Library|System|Users)$/;

const compiled = new Map<string, RE2>();

function matchesAny(pattern: string, texts: string[]): boolean {
  if (texts.length === 0) return false;
  const regex = compiled.get(pattern) ?? new RE2(pattern);
  compiled.set(pattern, regex);
  return texts.some((text) => regex.test(text));
}

function isRootOrHome(operand: string, cwd: string, home: string): boolean {
  const target = path.resolve(cwd, operand).replace(/\/\.?\*{1,2}$/, '') || '/';
  return operand !== '' && (isInside(home, target) || SYSTEM_FOLDER.test(target));
}

function holds(when: Condition, call: Call, home: string): boolean {
  if (when.program && !when.program.some((name) => matchesWildcard(name, call.program))) return false;
  const operands = operandsOf(call);
  return (
    (!when.flag || when.flag.some((flag) => hasFlag(call, flag))) &&
    (!when.operands || when.operands.every((pattern, at) => matchesAny(pattern, operands.slice(at, at + 1)))) &&
    (!when.word || matchesAny(when.word, call.args)) &&
    (!when.unlessWord || !matchesAny(when.unlessWord, call.args)) &&
    (!when.text || matchesAny(when.text, [call.args.join(' '), call.input])) &&
    (!when.reads || matchesAny(when.reads, call.reads)) &&
    (!when.writes || matchesAny(when.writes, call.writes)) &&
    (!when.runsOutputOf || when.runsOutputOf.some((name) => call.runsOutputOf.includes(name))) &&
    (!when.onRootOrHome || operands.some((operand) => isRootOrHome(operand, call.cwd, home))) &&
    (!when.bare || operands.length === 0) &&
    (!when.shown || call.shown) &&
    (!when.forksItself || call.forksItself)
  );
}

export function checkCommandRules({ action, settings, where }: Hearing): Objection[] {
  const home = userHome(where.env);
  return builtIn()
    .commands.rules.filter(({ id }) => !settings.tools.without.includes(id))
    .filter(({ when }) => when.some((condition) => action.calls.some((call) => holds(condition, call, home))))
    .map(({ id, verdict, reason, instead }) => ({ verdict, rule: id, reason, advice: instead }));
}

export function checkDoubt({ action: { doubt } }: Hearing): Objection[] {
  return doubt ? [{ verdict: 'ask', rule: 'unclear', reason: DOUBTS[doubt][0], advice: DOUBTS[doubt][1] }] : [];
}

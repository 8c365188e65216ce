// The policy's `tools:` section.
import type { ToolEntry } from '../../config/tools-schema.js';
import type { Call } from '../action.js';
import type { Hearing, Objection } from '../hearing.js';
import { hasFlag, operandsOf, programName } from '../shell/arguments.js';
import { matchesWildcard } from '../wildcard.js';

/** To allow, the operands must come first; to restrict, in order is enough, lest an option's value hide them. */
function matchesCommand(pattern: string, call: Call, allows: boolean): boolean {
  const [program, ...words] = pattern.split(/\s+/);
  if (!matchesWildcard(programName(program), call.program)) return false;
  const operands = operandsOf(call);
  let next = 0;
  return words.every((word, at) => {
    if (word[0] === '-') return hasFlag(call, word);
    if (word === '*' && at === words.length - 1) return true;
    const found = operands.findIndex((operand, place) => place >= next && matchesWildcard(word, operand));
    const fits = allows ? found === next : found >= 0;
    next = found + 1;
    return fits;
  });
}

export function checkToolLists({ action, settings }: Hearing): Objection[] {
  if (action.point === 'prompt') return [];
  const name = action.tool.toLowerCase();
  const matches = ({ tool = '*', command }: ToolEntry, call: Call | undefined, allows = false): boolean =>
    matchesWildcard(tool.toLowerCase().replace(/^shell$/, 'bash'), name) &&
    (command === undefined || (call !== undefined && matchesCommand(command, call, allows)));
  const advice = 'Do the task with other tools.';
  const calls = action.calls.length > 0 ? action.calls : [undefined];

  const objections = settings.layers.flatMap(({ policy, locate }) =>
    (['deny', 'ask'] as const).flatMap((verdict) =>
      policy.tools[verdict].flatMap((entry, index): Objection[] => {
        if (!calls.some((call) => matches(entry, call))) return [];
        const reason = `the policy lists "${entry.command ?? entry.tool}" under ${verdict} (${locate(['tools', verdict, index])})`;
        return [{ verdict, rule: verdict === 'deny' ? 'denied-tool' : 'ask', reason, advice }];
      }),
    ),
  );

  const { unlisted: verdict = 'allow' } = settings.tools;
  const listed = [...settings.tools.allow, ...settings.tools.ask.filter(({ onlyIfAllowed }) => !onlyIfAllowed)];
  const isListed = (call: Call | undefined): boolean =>
    call?.wraps || call?.inRunner || listed.some((entry) => matches(entry, call, true));
  if (verdict !== 'allow' && !calls.every(isListed))
    objections.push({
      verdict,
      rule: 'unlisted-tool',
      reason: 'the policy does not list it under tools.allow',
      advice,
    });
  return objections;
}

// What a pattern's source tells about the cheapest way to run it.
import RE2 from 're2';

/** An escape, a class or one character; then, if it is repeated without end, the least count. */
const PARTS = /(\\.|\[(?:\\.|[^\]])+\]|.)([*+]|\{\d+,\})?/gs;
/** Not a group, nor the end of a class or an escape that `PARTS` does not know. */
const STANDS_ALONE = /^(?:[\w .-]|\\[dDsSwWCnrt\W]|\[(?!\^\])[^[]+\])$/;
/** After a repetition: the end of an alternative, so that a try which gets this far is a match. */
const ENDS_MATCH = /^\)*(?:\||$)/;
/** A repetition that must be this long is a token's body, and little can follow it. */
const LEAST_BODY = 15;

export const mayHaveGroups = (pattern: string): boolean => /\((?!\?[:i-])/.test(pattern.replace(/\\./g, ''));

export function startsWord(pattern: string): boolean {
  if (!/^(?:\(\?i\))?\\b/.test(pattern)) return false;
  let depth = 0;
  for (const [, part] of pattern.matchAll(PARTS)) {
    if (part === '|' && depth === 0) return false;
    depth += Number(part === '(') - Number(part === ')');
  }
  return true;
}

/** Whether a try at one literal can read past any number of others, and still fail. A wrong guess costs only time. */
export function runsOver(pattern: string, literals: string[]): boolean {
  return [...pattern.matchAll(PARTS)].some(({ 0: whole, 1: part, 2: repeated, index }) => {
    if (!repeated || Number(repeated.slice(1, -2)) >= LEAST_BODY) return false;
    if (ENDS_MATCH.test(pattern.slice(index + whole.length))) return false;
    if (!STANDS_ALONE.test(part) || pattern.includes('\\Q')) return true;
    const run = new RE2(`(?i)^${part}+$`);
    return literals.some((literal) => run.test(literal));
  });
}

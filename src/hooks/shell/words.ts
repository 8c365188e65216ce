// What a word of a command line stands for, as far as that is known before it runs.
import path from 'node:path';
import type { Word, WordPart } from 'unbash';

/** A loop's variable has several values. */
export type Variables = Map<string, string[]>;

const MOST_VALUES = 500;
const LONGEST_VALUE = 1 << 20;

export class TooComplex extends Error {}

/** An expansion whose value is unknown stays as it was written. */
export const isComputed = (value: string): boolean => /[$`]|^<\(/.test(value);

export function valuesOf(word: Word, variables: Variables): string[] {
  const { parts } = word;
  const values = parts ? combine(parts, variables) : [word.value];
  const tilde = /^~([a-z_][\w.-]*)?(?=\/|$)/i.exec(word.text);
  if (tilde) return values.map((value) => homeOf(tilde[1], variables) + value.slice(tilde[0].length));
  const isSplit = parts?.length === 1 && /^(?:Simple|Parameter)Expansion$/.test(parts[0].type);
  return isSplit ? values.flatMap((value) => (isComputed(value) ? value : value.split(/\s+/).filter(Boolean))) : values;
}

function homeOf(user: string | undefined, variables: Variables): string {
  const home = variables.get('HOME')?.[0] ?? '';
  return user === undefined ? home : user === 'root' ? '/root' : path.resolve(home, '..', user);
}

function combine(parts: readonly WordPart[], variables: Variables): string[] {
  let values = [''];
  for (const part of parts) {
    const endings = valuesOfPart(part, variables);
    if (values.length * endings.length > MOST_VALUES || values[0].length > LONGEST_VALUE) throw new TooComplex();
    values = values.flatMap((start) => endings.map((ending) => start + ending));
  }
  return values;
}

function valuesOfPart(part: WordPart, variables: Variables): string[] {
  switch (part.type) {
    case 'DoubleQuoted':
    case 'LocaleString':
      return combine(part.parts, variables);
    case 'SimpleExpansion':
      return variables.get(part.text.slice(1)) ?? [part.text];
    case 'ParameterExpansion': {
      const { operation, prefix, parameter } = part;
      const keepsValue = !operation || (operation.type === 'Default' && !operation.operator.endsWith('+'));
      return (keepsValue && !prefix ? variables.get(parameter) : undefined) ?? [part.text];
    }
    case 'CommandExpansion':
      // The usual ways to spell a folder or a program.
      if (/^\$\(pwd\)$|^`pwd`$/.test(part.text)) return variables.get('PWD') ?? [part.text];
      if (/^(?:\$\(|`)echo (?:~|"?\$HOME"?)[)`]$/.test(part.text)) return [homeOf(undefined, variables)];
      return [/^(?:\$\(|`)(?:which|command -v|echo) ([\w./-]+)[)`]$/.exec(part.text)?.[1] ?? part.text];
    case 'BraceExpansion':
      if (!/^\{[^{}]*,[^{}]*\}$/.test(part.text)) return [part.text];
      return part.text
        .slice(1, -1)
        .split(',')
        .map((choice) =>
          choice.replace(/["']/g, '').replace(/^(?:~|\$HOME)(?=\/|$)/, () => homeOf(undefined, variables)),
        );
    default:
      return ['value' in part ? part.value : part.text];
  }
}

import { builtIn } from '../../config/built-in.js';
import type { Call } from '../action.js';

type Invocation = Pick<Call, 'program' | 'args'>;

/** Without its folder, version or extension. A file system may ignore case. */
export function programName(word: string): string {
  return word
    .slice(word.lastIndexOf('/') + 1)
    .toLowerCase()
    .replace(/(?<=.)(?:@.*|\.exe|\.js)$/s, '')
    .replace(/(?<=^python\d)\.\d+$/, '');
}

/** Where in `args` the operands are: all but the options and their values. */
export function operandPlaces({ program, args }: Invocation): number[] {
  const { optionsWithValue } = builtIn().commands.programs;
  const withValue = Object.hasOwn(optionsWithValue, program) ? optionsWithValue[program] : [];
  const places: number[] = [];
  for (let at = 0, ended = false; at < args.length; at++) {
    const arg = args[at];
    if (ended || !/^-./.test(arg)) places.push(at);
    else if (arg === '--') ended = true;
    else if (withValue.includes(arg)) at++;
    // In `-am text` the last letter takes the value; in `-uroot` the first has it already.
    else if (
      /^-[a-z]+$/i.test(arg) &&
      [...arg].findIndex((letter) => withValue.includes(`-${letter}`)) === arg.length - 1
    )
      at++;
  }
  return places;
}

export const operandsOf = (call: Invocation): string[] => operandPlaces(call).map((at) => call.args[at]);

/** `-f` is found in `-rf`, `-rf` in `-f -r`, and `--force` in `--force=yes`. */
export function hasFlag({ args }: Pick<Call, 'args'>, flag: string): boolean {
  const options = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  if (options.some((arg) => arg === flag || arg.startsWith(`${flag}=`))) return true;
  const letters = options.map((arg) => /^-([a-z]+)/i.exec(arg)?.[1] ?? '').join('');
  return /^-[a-z]+$/i.test(flag) && [...flag.slice(1)].every((letter) => letters.includes(letter));
}

/** However they are spelled: `-o x`, `-ox`, `-sSo x`, `--output x`, `--output=x` or dd's `of=x`. */
export function valuesOfOptions({ args }: Pick<Call, 'args'>, names: string[]): string[] {
  return args.flatMap((arg, at) => {
    if (names.includes(arg)) return args[at + 1] ?? [];
    const joined = names.find((name) => arg.startsWith(`${name}=`));
    if (joined) return arg.slice(joined.length + 1);
    const letters = /^-([a-z]+)/i.exec(arg)?.[1] ?? '';
    const place = [...letters].findIndex((letter) => names.includes(`-${letter}`));
    return place < 0 ? [] : arg.slice(place + 2) || (args[at + 1] ?? []);
  });
}

// What a program starts in its turn: `sudo rm`, `bash -c 'rm'` and `find -exec rm` all start rm.
import { builtIn } from '../../config/built-in.js';
import type { Call } from '../action.js';
import { hasFlag, operandPlaces, operandsOf } from './arguments.js';

export interface Launch {
  /** Each as its words. */
  commands?: string[][];
  /** Shell code among its arguments. */
  script?: string;
  /** That code's `$0`, `$1` and so on. */
  parameters?: string[];
  /** Code in another language, or the file that holds the code. */
  source?: string;
  runsInput?: boolean;
  isRunner?: boolean;
}

const STANDARD_INPUT = /^(?:-|\/dev\/stdin|\/dev\/fd\/0)$/;

export function launchOf(call: Call): Launch {
  const { shells, interpreters, wrappers, runners } = builtIn().commands.programs;
  const { program, args } = call;
  if (program === 'eval') return { script: args.join(' ') };
  if (program === 'trap') return { script: operandsOf(call)[0] };
  if (program === 'alias') return { script: args.map((arg) => arg.replace(/^[^=]*=?/, '')).join('\n') };
  if (program === 'watch') return { script: args.join(' ').replace(/^(?:(?:-n ?[\d.]+|-\S+) )*/, '') };
  if (program === 'find') return { commands: commandsOfFind(args) };
  if (Object.hasOwn(wrappers, program)) return launchOfWrapper(call, wrappers[program]);
  const places = operandPlaces(call);
  const first: string | undefined = args[places[0]];
  if (runners.includes(`${program} ${first}`))
    return { commands: [args.slice(places[1] ?? args.length)], isRunner: true };

  const isShell = shells.includes(program);
  if (!isShell && !interpreters.includes(program) && program !== 'source' && program !== '.') return {};
  const own = { args: program === 'su' ? args : args.slice(0, places[0]) };
  if (isShell && (hasFlag(own, '-c') || hasFlag(own, '--command'))) {
    const flagAt = args.findIndex((arg) => /^-[a-z]*c|^--command$/i.test(arg));
    const scriptAt = places.find((at) => at > flagAt) ?? args.length;
    return { script: args[scriptAt], parameters: args.slice(scriptAt + 1) };
  }
  if (program === 'su' || hasFlag(own, '--version') || hasFlag(own, '--help')) return {};
  const runsInput = first === undefined || STANDARD_INPUT.test(first) || (isShell && hasFlag(own, '-s'));
  return runsInput ? { runsInput } : { source: first };
}

function launchOfWrapper(call: Call, ownOperands: number): Launch {
  const { program, args, input } = call;
  const start = operandPlaces(call).filter((at) => !/^\w+=|^-$/.test(args[at]))[ownOperands];
  const own = { args: args.slice(0, start) };
  if (start === undefined) return { runsInput: program === 'sudo' && (hasFlag(own, '-s') || hasFlag(own, '-i')) };
  if (program === 'command' && (hasFlag(own, '-v') || hasFlag(own, '-V'))) return {};
  const words = args.slice(start);
  if (['-S', '--split-string', '-c'].includes(args[start - 1])) return { script: words.join(' ') };
  return { commands: [program === 'xargs' ? [...words, ...input.split(/\s+/).filter(Boolean)] : words] };
}

function commandsOfFind(args: string[]): string[][] {
  return args.flatMap((arg, at) => {
    if (!/^-(?:exec|ok)(?:dir)?$/.test(arg)) return [];
    const end = args.findIndex((word, place) => place > at && (word === ';' || word === '+'));
    return [args.slice(at + 1, end < 0 ? undefined : end)];
  });
}

// The files that a call reads and changes, as far as its arguments tell.

import fs from 'node:fs';
import path from 'node:path';
import { builtIn } from '../../config/built-in.js';
import { namesIn } from '../../config/files.js';
import { type Call, type FileUse, MOST } from '../action.js';
import { hasFlag, operandsOf, valuesOfOptions } from './arguments.js';

/** A bracket is taken for any character, which errs on the side of more files. */
function namesMatching(folder: string, glob: string): string[] {
  const source = glob.replace(/\[[^\]]+\]|\*+|\W/g, (part) =>
    part[0] === '*' ? '.*' : part === '?' || part.length > 1 ? '.' : `\\${part}`,
  );
  const pattern = new RegExp(`^${source}$`, 's');
  return namesIn(folder).filter((name) => (name[0] !== '.' || glob[0] === '.') && pattern.test(name));
}

/** The paths that a word names, with its wildcards filled in. */
export function pathsOf(word: string, cwd: string): string[] {
  const whole = path.resolve(cwd, word);
  if (word === '' || whole.length > MOST.path) return [];
  if (!/[*?[]/.test(word) || word.split('*').length > 8) return [whole];
  let found = [path.parse(whole).root];
  for (const segment of whole.slice(found[0].length).split(path.sep)) {
    found = found
      .flatMap((folder) =>
        (/[*?[]/.test(segment) ? namesMatching(folder, segment) : [segment]).map((name) => path.join(folder, name)),
      )
      .slice(0, MOST.files + 1);
  }
  return found.length > 0 ? found : [whole];
}

const patternOptions = (call: Call): string[] =>
  /grep$|awk$|^(?:rg|sed|perl)$/.test(call.program)
    ? valuesOfOptions(call, ['-e', '-f', '--regexp', '--expression', '--file'])
    : [];

/** The first operand of grep or sed is its pattern, unless an option has given one. */
function withoutPattern(call: Call, operands: string[]): string[] {
  const given = patternOptions(call);
  return given.length > 0 ? operands.filter((operand) => !given.includes(operand)) : operands.slice(1);
}

function onlyCounts(call: Call): boolean {
  const patterns = patternOptions(call);
  // The letters of `-eclass` are no flags.
  const args = call.args.filter((arg) => !patterns.some((pattern) => arg.endsWith(pattern)));
  return /grep|^rg$/.test(call.program) && ['-q', '-c', '-l'].some((flag) => hasFlag({ args }, flag));
}

function wordsWritten(call: Call, operands: string[]): string[] {
  const { change, changeLast } = builtIn().commands.programs;
  const { program } = call;
  if (program === 'dd') return valuesOfOptions(call, ['of']);
  if (program === 'curl') return valuesOfOptions(call, ['-o', '--output']);
  if (program === 'wget') return valuesOfOptions(call, ['-O', '--output-document']);
  if (program === 'git') return /^(?:rm|mv)$/.test(operands[0]) ? operands.slice(1) : [];
  if (program === 'sort') return valuesOfOptions(call, ['-o', '--output']);
  if (isInPlace(call)) return withoutPattern(call, operands);
  const written = change.includes(program) ? operands : [];
  if (!changeLast.includes(program) && program !== 'mv') return written;
  // The target may be a folder.
  const [named] = /^(?:cp|mv|ln|install)$/.test(program) ? valuesOfOptions(call, ['-t', '--target-directory']) : [];
  const target = named ?? operands.at(-1) ?? '';
  const sources = operands.filter((operand) => operand !== target);
  return [...written, target, ...sources.map((source) => path.join(target, path.basename(source)))];
}

const isInPlace = (call: Call): boolean =>
  /^g?awk$/.test(call.program)
    ? valuesOfOptions(call, ['-i']).includes('inplace')
    : /^(?:sed|perl|yq)$/.test(call.program) && (hasFlag(call, '-i') || hasFlag(call, '--in-place'));

/** What an interpreter is given, among which is a one-liner's code. */
const codeOf = ({ program, args, input }: Call): string =>
  builtIn().commands.programs.interpreters.includes(program) ? [...args, input].join(' ') : '';

function wordsRead(call: Call, operands: string[]): [FileUse['use'], string[]] {
  const { print, patternFirst, copy, change, changeLast, namesOnly } = builtIn().commands.programs;
  const { program, args } = call;
  if (program === 'find' && args.some((arg) => /^-exec/.test(arg)))
    return [
      'name',
      args.slice(
        0,
        args.findIndex((arg) => /^[-(!]/.test(arg)),
      ),
    ];
  if (namesOnly.includes(program)) return ['name', []];
  if (program === 'dd') return ['show', valuesOfOptions(call, ['if'])];
  if (program === 'curl' || program === 'wget') {
    const attached = args.flatMap((arg) => /(?:^(?:-[a-z])?@|=[@<]|^file:\/\/)([^;]+)/i.exec(arg)?.[1] ?? []);
    return ['show', [...attached, ...valuesOfOptions(call, ['-T', '--upload-file', '--post-file', '--body-file'])]];
  }
  if (print.includes(program)) {
    const words = patternFirst.includes(program) ? withoutPattern(call, operands) : operands;
    return [onlyCounts(call) || isInPlace(call) ? 'copy' : 'show', words];
  }
  if (copy.includes(program))
    return ['copy', changeLast.includes(program) || program === 'mv' ? operands.slice(0, -1) : operands];
  if (change.includes(program)) return ['name', []];
  const inCode = codeOf(call).match(/(?<=['"])~?\/[\w./-]+/g);
  return ['name', [...operands, ...(inCode ?? []), ...args.flatMap((arg) => /^--[\w-]+=(\/.*)/.exec(arg)?.[1] ?? [])]];
}

/** A file that a one-liner opens by a literal name, and the mode that may follow the name. */
const OPENED_IN_CODE =
  /\b(open|(?:read|write|append)File(?:Sync)?|File\.(?:read|write)|file_(?:get|put)_contents|Path)\(\s*(['"])([^'"\n]{1,300})\2(?:\s*,\s*(?:mode=)?['"]([rwax])|\)\.(read|write)_)?/g;

function wordsInCode(call: Call): { shown: string[]; written: string[] } {
  const words: ReturnType<typeof wordsInCode> = { shown: [], written: [] };
  for (const [, opener, , file, mode, method] of codeOf(call).matchAll(OPENED_IN_CODE)) {
    const how = method ?? (opener === 'open' ? (mode ?? 'r') : opener);
    if (how !== 'Path') words[/^[wax]|write|put/.test(how) ? 'written' : 'shown'].push(file);
  }
  return words;
}

export function filesOf(call: Call, home: string): FileUse[] {
  const { program } = call;
  const cwd = path.resolve(
    call.cwd,
    ...(program === 'git' ? call.args.filter((_, at) => call.args[at - 1] === '-C') : []),
  );
  const operands = operandsOf(call);
  const isRecursive =
    /^(?:tar|rg|ag|7z|rimraf)$/.test(program) || ['-r', '-R', '-a', '--recursive'].some((flag) => hasFlag(call, flag));
  const uses = (use: FileUse['use'], words: string[], deep: boolean): FileUse[] =>
    words.flatMap((word) =>
      pathsOf(
        word.replace(/^~(?=\/)/, () => home),
        cwd,
      )
        // A plain word is seldom meant as a file, unless there is one.
        .filter((file) => use === 'write' || (/^\S*\/\S*$/.test(word) && !word.includes('://')) || fs.existsSync(file))
        .map((file) => ({ use, path: file, deep })),
    );
  const [use, read] = wordsRead(call, operands);
  const { shown, written } = wordsInCode(call);
  return [
    ...uses('show', shown, false),
    ...uses('write', written, false),
    ...uses('write', wordsWritten(call, operands), /^(?:rm|rimraf)$/.test(program)),
    ...uses('write', program === 'mv' ? operands.slice(0, -1) : [], true),
    ...uses(use, read, use !== 'name' && isRecursive),
  ];
}

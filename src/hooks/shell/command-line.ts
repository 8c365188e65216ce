// Takes a command line apart into the programs that it starts and the files that they use. Nothing is run.
import path from 'node:path';
import { type Command, forEachChild, parse, type Redirection, type SyntaxNode } from 'unbash';
import { builtIn } from '../../config/built-in.js';
import { configHome, outgateHome, type Surroundings, userHome } from '../../config/home.js';
import { type Action, type Call, type FileUse, MOST } from '../action.js';
import { operandsOf, programName } from './arguments.js';
import { filesOf, pathsOf } from './files.js';
import { launchOf } from './launches.js';
import { isComputed, TooComplex, type Variables, valuesOf } from './words.js';

interface Scope {
  /** Shared with all that runs in the same shell. PWD is among them. */
  variables: Variables;
  /** The calls whose output is the standard input. */
  feeders: Call[];
  /** A here-document or here-string. */
  input?: string;
  shown: boolean;
  inFunction?: string;
  forked?: boolean;
  inRunner?: boolean;
  depth: number;
}

const DEEPEST = 16;
/** The folders that `pushd` has left, under a name that no variable can have. */
const PUSHED = '~+';

const subshell = (scope: Scope): Scope => ({ ...scope, variables: new Map(scope.variables) });
const cwdOf = ({ variables }: Scope): string => variables.get('PWD')?.[0] ?? '/';

/** `$(npm bin)/tsc` is tsc, but `$(cat bin/next)` and `/bin/r?` could be anything. */
const isUnknownProgram = (name: string): boolean =>
  name !== '[' && (isComputed(programName(name)) || /[*?[)]/.test(programName(name)));

/** What a call prints, where its arguments say so. */
function outputOf(call: Call | undefined): string {
  if (call?.program === 'echo' || call?.program === 'printf') {
    const start = call.args.findIndex((arg) => !/^-[neE]+$|^%s(?:\\n)?$/.test(arg));
    return call.args.slice(start).join(' ').replaceAll('\\n', '\n');
  }
  return call?.program === 'cat' && call.args.length === 0 ? call.input : '';
}

export class CommandLine {
  readonly calls: Call[] = [];
  readonly files: FileUse[] = [];
  doubt: Action['doubt'];
  private readonly home: string;

  constructor(text: string, { cwd, env }: Surroundings) {
    this.home = userHome(env);
    // No other variable is filled in: its value may be a secret.
    const known = { PWD: cwd, HOME: this.home, OUTGATE_HOME: outgateHome(env), XDG_CONFIG_HOME: configHome(env) };
    const variables = new Map(Object.entries(known).map(([name, value]) => [name, [value]]));
    try {
      this.visit(parse(text), { variables, feeders: [], shown: true, depth: 0 });
    } catch (error) {
      if (!(error instanceof TooComplex || error instanceof RangeError)) throw error;
      this.doubt = 'syntax';
    }
  }

  /** Returns the calls within the node. */
  private visit(node: SyntaxNode, scope: Scope): Call[] {
    const first = this.calls.length;
    const descend = (inner: Scope): void => forEachChild(node, (child) => void this.visit(child, inner));
    switch (node.type) {
      case 'Script':
        if (node.errors?.length) this.doubt = 'syntax';
        descend(scope);
        break;
      case 'Command':
        this.command(node, scope);
        break;
      case 'Redirected':
        this.redirected(node.redirects, scope, (inner) => this.visit(node.command, inner));
        break;
      case 'Pipeline': {
        const { commands } = node;
        let { feeders, input } = scope;
        for (const [at, command] of commands.entries()) {
          const shown = scope.shown && at === commands.length - 1;
          const inner = commands.length > 1 ? { ...subshell(scope), feeders, input, shown, forked: true } : scope;
          [feeders, input] = [[...feeders, ...this.visit(command, inner)], undefined];
        }
        break;
      }
      case 'Statement':
        descend(node.background ? { ...subshell(scope), forked: true } : scope);
        break;
      case 'Function':
        this.visit(node.body, { ...subshell(scope), inFunction: node.name.value, forked: false });
        break;
      case 'For': {
        const values = node.wordlist?.flatMap((word) => valuesOf(word, scope.variables));
        if (values?.length) scope.variables.set(node.name.value, values);
        descend(scope);
        break;
      }
      case 'Subshell':
        descend(subshell(scope));
        break;
      case 'CommandExpansion':
      case 'ProcessSubstitution':
        if (!node.script) this.doubt = 'syntax';
        descend({ ...subshell(scope), shown: false });
        break;
      default:
        descend(scope);
    }
    return this.calls.slice(first);
  }

  private command(node: Command, scope: Scope): void {
    const { variables } = scope;
    const words: string[] = [];
    const exported: Variables = new Map();
    /** By the word that their output becomes. */
    const substituted = new Map<string, Call[]>();
    for (const part of [...node.prefix, ...(node.name ? [node.name] : []), ...node.args]) {
      if (part.type !== 'Word' && part.type !== 'Assignment') continue;
      const inner = this.visit(part, scope);
      const word = part.type === 'Word' ? part : part.value;
      const values = word.type === 'Word' ? valuesOf(word, variables) : [part.text];
      for (const value of values) substituted.set(value, inner);
      if (part.type === 'Word') words.push(...values);
      else if (words.length > 0) words.push(`${part.name}=${values.join(' ')}`);
      // Before a command, an assignment does not reach that command's own words.
      if (part.type === 'Assignment')
        (!node.name || words.length > 0 ? variables : exported).set(part.name, [values.join(' ')]);
    }
    this.redirected(node.redirects, scope, (inner) =>
      this.start(words.length > 0 ? words : [':'], inner, substituted, exported),
    );
  }

  private redirected(redirects: readonly Redirection[], outer: Scope, run: (scope: Scope) => unknown): void {
    const scope = { ...outer };
    const written: string[] = [];
    const read: string[] = [];
    for (const redirect of redirects) {
      const inner = this.visit(redirect, outer);
      if (redirect.operator[0] === '<') scope.feeders = [...scope.feeders, ...inner];
      if (redirect.type === 'HereDoc') {
        scope.input = redirect.body.text;
        continue;
      }
      const values = redirect.target ? valuesOf(redirect.target, scope.variables) : [];
      if (redirect.type === 'HereString') scope.input = values.join(' ');
      else if (!redirect.operator.endsWith('&') || !/^(?:\d+|-)$/.test(values[0])) {
        const paths = values.flatMap((value) => pathsOf(value, cwdOf(scope)));
        const use = redirect.operator === '<' ? 'show' : 'write';
        this.files.push(...paths.map((file): FileUse => ({ use, path: file })));
        if (redirect.operator === '<>') this.files.push(...paths.map((file): FileUse => ({ use: 'show', path: file })));
        (use === 'write' ? written : read).push(...paths);
        if (use === 'write' && !redirect.descriptor) scope.shown = false;
      }
    }
    const first = this.calls.length;
    run(scope);
    this.calls[first]?.reads.push(...read);
    this.calls[first]?.writes.push(...written);
  }

  private start([name, ...args]: string[], scope: Scope, substituted: Map<string, Call[]>, exported?: Variables): void {
    if (name === undefined) return;
    if (scope.depth > DEEPEST || this.calls.length >= MOST.calls) throw new TooComplex();
    const call: Call = {
      program: programName(name),
      args,
      cwd: cwdOf(scope),
      input: scope.input ?? outputOf(scope.feeders.at(-1)),
      runsOutputOf: [],
      reads: [],
      writes: [],
      wraps: false,
      inRunner: scope.inRunner === true,
      shown: scope.shown,
      forksItself: scope.forked === true && name === scope.inFunction,
    };
    this.calls.push(call);
    const { commands = [], script, parameters = [], source, runsInput, isRunner } = launchOf(call);
    const producers = [name, script, source].flatMap((word) => substituted.get(word ?? '') ?? []);
    const saved = source && path.resolve(call.cwd, source);
    if (saved) producers.push(...this.calls.filter(({ writes }) => writes.includes(saved)));
    call.runsOutputOf = [...producers, ...(runsInput ? scope.feeders : [])].map(({ program }) => program);
    call.wraps = (commands.length > 0 && call.program !== 'find' && !isRunner) || script !== undefined || name === ':';
    if (isUnknownProgram(name)) this.doubt ??= 'computed';

    const isSameShell = ['eval', 'command', 'builtin'].includes(call.program);
    const inner = { ...(isSameShell ? scope : subshell(scope)), depth: scope.depth + 1 };
    inner.inRunner ||= isRunner;
    // In the same shell they would outlive their command.
    if (!isSameShell) for (const [variable, values] of exported ?? []) inner.variables.set(variable, values);
    for (const [place, value] of parameters.entries()) inner.variables.set(String(place), [value]);
    for (const words of commands) this.start(words, inner, substituted);
    if (script !== undefined) this.visit(parse(script), inner);
    if (runsInput && !builtIn().commands.programs.interpreters.includes(call.program)) {
      if (call.input !== '') this.visit(parse(call.input), { ...inner, feeders: [], input: undefined });
      else if (scope.feeders.length > 0) this.doubt ??= 'computed';
    }
    if (call.wraps) return;

    const files = filesOf(call, this.home);
    this.files.push(...files);
    call.writes.push(...files.flatMap(({ use, path: file }) => (use === 'write' ? file : [])));
    this.changeFolder(call, scope.variables);
  }

  private changeFolder(call: Call, variables: Variables): void {
    if (!['cd', 'pushd', 'popd'].includes(call.program)) return;
    const [previous = call.cwd] = variables.get('OLDPWD') ?? [];
    const pushed = variables.get(PUSHED) ?? [];
    const [operand = this.home] = call.program === 'popd' ? [pushed[0] ?? call.cwd] : operandsOf(call);
    if (call.program !== 'cd') variables.set(PUSHED, call.program === 'popd' ? pushed.slice(1) : [call.cwd, ...pushed]);
    variables.set('OLDPWD', [call.cwd]);
    variables.set('PWD', [path.resolve(call.cwd, operand === '-' ? previous : operand).slice(0, MOST.path)]);
  }
}

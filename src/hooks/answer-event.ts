// One call of a hook, from the agent's event to the reply in its protocol.
import path from 'node:path';
import type { Surroundings } from '../config/home.js';
import type { PolicyOptions } from '../config/layers.js';
import { UsageError } from '../usage-error.js';
import { type Action, type Answer, faultAnswer, MOST } from './action.js';
import { type Agent, type Fields, fieldsOf, optionalText } from './agents/agent.js';
import { observe } from './observe.js';

export interface HookOptions extends PolicyOptions {
  /** Called before this process loads the scanner, where there is little to scan, with Node's modules that it will need. */
  beforeBriefWork?(modules: string[]): Promise<void>;
}

const BRIEF_BYTES = 64 << 10;
const FOR_SCANNER = ['crypto', 'zlib', 'timers/promises'];
const FOR_GATE = [...FOR_SCANNER, 'net'];

const bytesToScan = ({ text, files }: Action): number =>
  files.reduce((sum, { written, content }) => sum + ((written ?? content)?.length ?? 0), text.length);

export interface Outcome {
  reply: object | undefined;
  /** Set where there is no verdict. Both agents block on exit code 2. */
  fault?: string;
}

async function readEvent(input: AsyncIterable<Buffer> | Iterable<Buffer>): Promise<Fields> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of input) {
    size += chunk.length;
    if (size > MOST.eventBytes) throw new UsageError('the event is too large');
    chunks.push(chunk);
  }
  try {
    // The decoder drops a byte-order mark.
    return fieldsOf(JSON.parse(new TextDecoder().decode(Buffer.concat(chunks))), 'the event');
  } catch {
    // The parser's own message would quote the input.
    throw new UsageError('the event is no JSON object');
  }
}

async function answer(agent: Agent, event: Fields, { cwd, env }: Surroundings, options: HookOptions): Promise<Answer> {
  const intent = agent.intentOf(event);
  if (!intent) return { verdict: 'allow', message: '' };
  const project = path.resolve(cwd, agent.projectOf(event, env) ?? '');
  const action = await observe(intent, { cwd: path.resolve(project, optionalText(event, 'cwd') ?? ''), env });
  if (env.OUTGATE_JAIL === '1' || env.OUTGATE_RUN === '1')
    return (await import('./ask-proxy.js')).askProxy(action, env.OUTGATE_PROXY);
  if (bytesToScan(action) < BRIEF_BYTES)
    await options.beforeBriefWork?.(action.urls.length > 0 ? FOR_GATE : FOR_SCANNER);
  const config = options.config && path.resolve(cwd, options.config);
  return (await import('./decide-here.js')).decideHere(action, { cwd: project, env }, { config });
}

export async function answerEvent(
  agent: Agent,
  input: AsyncIterable<Buffer> | Iterable<Buffer>,
  where: Surroundings,
  options: HookOptions,
): Promise<Outcome> {
  let event: Fields = {};
  try {
    event = await readEvent(input);
    return { reply: agent.reply(event, await answer(agent, event, where, options)) };
  } catch (error) {
    // No scanner is at hand to mask another error's message.
    const { message, code, name } = error as NodeJS.ErrnoException;
    const refusal = faultAnswer(error instanceof UsageError ? message : `an inner error (${code ?? name})`);
    return { reply: agent.reply(event, refusal), fault: refusal.message };
  }
}

// An agent's event becomes an intent (agents/), then an action, with what the hook can see of it (observe.ts).
// One function judges that (decide.ts), in this process or in the proxy of `run`.

export const POINTS = ['prompt', 'read', 'write', 'command', 'fetch', 'tool'] as const;

export interface Edit {
  /** Unset where the whole content is replaced. */
  old?: string;
  text: string;
  all?: boolean;
}

/** What the agent is about to do, in no agent's own terms. */
export interface Intent {
  point: (typeof POINTS)[number];
  tool: string;
  /** The prompt, the command, or the arguments that leave the machine. */
  text?: string;
  urls?: string[];
  /** With `content` where the agent has supplied it. */
  reads?: { path: string; content?: string }[];
  write?: { path: string; edits: Edit[] };
}

/** One program that a command line starts. */
export interface Call {
  program: string;
  args: string[];
  cwd: string;
  /** What is known of its standard input. */
  input: string;
  /** The programs whose output it runs as code. */
  runsOutputOf: string[];
  /** Absolute paths: those that it is given as input, and those that it writes to. */
  reads: string[];
  writes: string[];
  /** It does nothing itself, but may start a command, which is a call of its own. */
  wraps: boolean;
  /** A runner such as `uv run` starts it, and a policy that lists the runner lists it too. */
  inRunner: boolean;
  /** Its output goes to the agent. */
  shown: boolean;
  forksItself: boolean;
}

/** `name`: a program is given the path, and may do anything with it. */
export const USES = ['show', 'copy', 'name', 'write'] as const;

export interface FileUse {
  use: (typeof USES)[number];
  path: string;
  /** All that lies below it is meant too. */
  deep?: boolean;
}

export interface SeenFile extends FileUse {
  /** With its links followed where the agent is. */
  real: string;
  /** What the agent would get, or what a write would replace. */
  content?: Buffer;
  written?: string;
}

export interface Action extends Pick<Intent, 'point' | 'tool'> {
  text: string;
  urls: string[];
  calls: Call[];
  files: SeenFile[];
  /** Why it cannot be judged in full. */
  doubt?: keyof typeof DOUBTS;
}

export const DOUBTS = {
  syntax: ['it cannot be parsed as a shell command', 'Correct it, or split it into simpler commands.'],
  computed: ['what it runs is only known once it runs', 'Spell out the command.'],
  size: ['it takes in more than can be checked', 'Name fewer or smaller files.'],
} as const;

export const MOST = { eventBytes: 64 << 20, contentBytes: 32 << 20, files: 2000, calls: 2000, urls: 50, path: 4096 };

/** All that an agent, or anything in the jail, gets to know. */
export interface Answer {
  verdict: 'allow' | 'ask' | 'deny';
  message: string;
}

export const faultAnswer = (cause: string): Answer => ({
  verdict: 'deny',
  message: `outgate blocked this, as it could not judge it: ${cause}. Do not try to get round the block; tell the user.`,
});

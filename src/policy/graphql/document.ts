// Parses a GraphQL document (the specification, October 2021, section 2). What servers read in different ways is an
// error here, so that none can find an operation or an argument that this parser did not.

export class Variable {
  constructor(readonly name: string) {}
}

/** Strings keep their escapes, and other scalars are their text. */
export type Literal = string | null | Variable | Literal[] | Map<string, Literal>;

export interface Field {
  /** Its alias, or else its name: where the reply holds it. */
  key: string;
  name: string;
  args: Map<string, Literal>;
  selections: Selection[];
}

/** A string is a fragment's name. Inline fragments are flattened; type conditions and directives are dropped. */
export type Selection = Field | string;

export interface Operation {
  type: string;
  selections: Selection[];
}

export interface Document {
  operations: Operation[];
  fragments: Map<string, Selection[]>;
}

/** Not a lone CR, which ends a comment for some servers only. */
const IGNORED = /[ \t,\n\ufeff]+|\r\n|#.*/;
/** Without `\"`, and with no quote beside the closing three: servers disagree on where such a string ends. */
const BLOCK_STRING = /"""(?:[^"\\]|\\(?!")|""?(?!"))*"""(?!")/;
const STRING = /"(?:[^"\\\n\r]|\\.)*"(?!")/;
const NUMBER = /-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?(?![\w.])/;
const NAME = /[A-Za-z_]\w*/;
const NAME_START = /^[A-Za-z_]/;
const PUNCTUATOR = /\.\.\.|[!$():=@[\]{}]/;
const TOKEN = new RegExp(
  `${IGNORED.source}|(${[BLOCK_STRING, STRING, NUMBER, NAME, PUNCTUATOR].map(({ source }) => source).join('|')})`,
  'gy',
);

function tokensOf(text: string): string[] {
  const tokens: string[] = [];
  let length = 0;
  for (const [whole, token] of text.matchAll(TOKEN)) {
    length += whole.length;
    if (token) tokens.push(token);
  }
  if (length < text.length) throw new SyntaxError('a token cannot be read');
  return tokens;
}

function setOnce<Value>(map: Map<string, Value>, name: string, value: Value): void {
  if (map.has(name)) throw new SyntaxError('a name is given twice');
  map.set(name, value);
}

class Parser {
  private at = 0;

  constructor(private readonly tokens: string[]) {}

  document(): Document {
    const document: Document = { operations: [], fragments: new Map() };
    do {
      if (this.skip('fragment')) setOnce(document.fragments, this.name(), this.fragment());
      else document.operations.push(this.operation());
    } while (this.at < this.tokens.length);
    return document;
  }

  private operation(): Operation {
    if (this.sees('{')) return { type: 'query', selections: this.selections() };
    const type = this.take(/^(?:query|mutation|subscription)$/);
    if (this.seesName()) this.name();
    if (this.skip('(')) while (!this.skip(')')) this.variableDefinition();
    this.directives();
    return { type, selections: this.selections() };
  }

  private variableDefinition(): void {
    this.expect('$');
    this.name();
    this.expect(':');
    this.type();
    if (this.skip('=')) this.literal();
    this.directives();
  }

  private type(): void {
    if (this.skip('[')) {
      this.type();
      this.expect(']');
    } else this.name();
    this.skip('!');
  }

  private fragment(into: Selection[] = []): Selection[] {
    if (this.skip('on')) this.name();
    this.directives();
    return this.selections(into);
  }

  private selections(into: Selection[] = []): Selection[] {
    this.expect('{');
    while (!this.skip('}')) {
      if (!this.skip('...')) into.push(this.field());
      else if (this.sees('on') || !this.seesName()) this.fragment(into);
      else {
        into.push(this.name());
        this.directives();
      }
    }
    return into;
  }

  private field(): Field {
    const key = this.name();
    const name = this.skip(':') ? this.name() : key;
    const args = this.skip('(') ? this.pairsUntil(')') : new Map();
    this.directives();
    return { key, name, args, selections: this.sees('{') ? this.selections() : [] };
  }

  private directives(): void {
    while (this.skip('@')) {
      this.name();
      if (this.skip('(')) this.pairsUntil(')');
    }
  }

  private pairsUntil(end: string): Map<string, Literal> {
    const pairs = new Map<string, Literal>();
    while (!this.skip(end)) {
      const name = this.name();
      this.expect(':');
      setOnce(pairs, name, this.literal());
    }
    return pairs;
  }

  private literal(): Literal {
    if (this.skip('$')) return new Variable(this.name());
    if (this.skip('{')) return this.pairsUntil('}');
    if (this.skip('null')) return null;
    if (!this.skip('[')) return this.take(/^["\w-]/).replace(/^"|"$/g, '');
    const items: Literal[] = [];
    while (!this.skip(']')) items.push(this.literal());
    return items;
  }

  private name(): string {
    return this.take(NAME_START);
  }

  private seesName(): boolean {
    return NAME_START.test(this.tokens[this.at] ?? '');
  }

  private sees(token: string): boolean {
    return this.tokens[this.at] === token;
  }

  private skip(token: string): boolean {
    if (!this.sees(token)) return false;
    this.at++;
    return true;
  }

  private expect(token: string): void {
    if (!this.skip(token)) throw new SyntaxError(`${token} is missing`);
  }

  private take(kind: RegExp): string {
    if (!kind.test(this.tokens[this.at] ?? '')) throw new SyntaxError('a token is out of place');
    return this.tokens[this.at++];
  }
}

/** Throws for a malformed document, and for one nested deeper than the stack. */
export const parseDocument = (text: string): Document => new Parser(tokensOf(text)).document();

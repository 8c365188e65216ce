// Finds the user's own secrets, whole or in part, in any of their forms.
import { ALNUM } from '../text/bytes.js';
import type { Text } from '../text/text.js';
import { Unescaped } from '../text/unescape.js';
import type { KnownValue, Match, Span } from '../types.js';
import { isWordy, sharedPrefixLength } from './distinctive.js';
import { encodedForms, type Form, rareForms, scrambledForms } from './forms.js';
import { GramTable, type Indexed, sharingSixSymbols } from './gram-table.js';
import { Skeleton, skeletonOf } from './skeleton.js';

/** Characters of a value that count alone, and that count towards a value sent in pieces. */
const FRAGMENT = 16;
const PIECE = 8;
/** With fewer letters and digits than this, a value is looked for only as it is, and encoded. */
const LEAST_SYMBOLS = 8;
const FOUND_IN_PIECES = ['reversed', 'rot13', 'base64'];
/** Longer values are key files; they get the common forms only. */
const LONGEST_WITH_ALL_FORMS = 256;
const WIDEST_SPACING = 24;
const BRIEF_SYMBOLS = 600;
/** Tables of numbers or UUIDs hold any of these, parted somehow. So they count only as the value writes them. */
const IN_ANY_TABLE = /^(?:\d{0,11}|[\da-f]{0,7})$/;

interface Secret {
  known: KnownValue;
  /** The value as the scanner sees it: unescaped, one byte to a character. */
  text: string;
  prefix: number;
  wordy: boolean;
}

interface Entry extends Form, Indexed {
  secret: Secret;
  /** Of each symbol in `text`, and then its length. */
  offsets?: number[];
}

/** A file that the user lists can be of any length, and each form of it must fit into a text. */
function inParts(known: KnownValue): KnownValue[] {
  const parts = known.value.match(/.{1,200000}(?:.{1,100}$)?/gs) ?? [];
  return parts.length > 1 ? parts.map((value) => ({ ...known, value })) : [known];
}

/** As the scanner sees a text of one byte to a character. */
const unescaped = (text: string): string =>
  /[\\%&]|[^ -~\n]/.test(text) ? new Unescaped(Buffer.from(text, 'latin1')).text.toString('latin1') : text;

export class KnownIndex {
  private readonly entries: Entry[] = [];
  private readonly literals: { known: KnownValue; bytes: Buffer }[] = [];
  private table: GramTable<Entry> | undefined;
  private symbolsSearched = 0;

  constructor(
    values: KnownValue[],
    private readonly withRareForms: boolean,
  ) {
    for (const known of values.flatMap(inParts)) this.add(known);
  }

  search(classified: Text, matches: Match[]): void {
    const text = classified.bytes;
    this.searchLiterals(text, matches);
    if (this.entries.length === 0) return;
    const skeleton = new Skeleton(classified);
    this.tableFor(skeleton).search(skeleton, (entry, inForm, at) => {
      const covers = coverage(entry, inForm);
      if (!covers) return;
      const span = { start: skeleton.offsetOf(at), end: skeleton.offsetOf(at + inForm.end - inForm.start - 1) + 1 };
      const match = judge(entry, inForm, covers, text, span);
      if (match) matches.push(match);
    });
  }

  /** A hook searches a few short texts and ends. Those get a table of only the forms that they have a part of. */
  private tableFor(skeleton: Skeleton): GramTable<Entry> {
    if (this.table) return this.table;
    this.symbolsSearched += skeleton.length + 32;
    if (this.symbolsSearched > BRIEF_SYMBOLS) this.table = new GramTable(this.entries);
    return this.table ?? new GramTable(sharingSixSymbols(this.entries, skeleton.toString()));
  }

  private add(known: KnownValue): void {
    const written = Buffer.from(known.value).toString('latin1');
    const text = unescaped(written);
    const hasFewSymbols = skeletonOf(text).length < LEAST_SYMBOLS;
    const wordy = hasFewSymbols || isWordy(text);
    const secret = { known, text, wordy, prefix: wordy ? 0 : Math.min(sharedPrefixLength(text), text.length - PIECE) };
    const enter = ({ name, text: made, reversed }: Form, foundBy: Indexed['foundBy']): void => {
      const seen = unescaped(made);
      this.entries.push({ name, reversed, text: seen, secret, skeleton: skeletonOf(seen), foundBy });
    };
    if (hasFewSymbols) {
      this.literals.push({ known, bytes: Buffer.from(text, 'latin1') });
      for (const form of encodedForms(written)) enter(form, 'pieces');
      return;
    }
    enter({ name: '', text: written }, 'pieces');
    const isKeyFile = written.length > LONGEST_WITH_ALL_FORMS;
    // The decoders find a long value in the encoded forms too, though not once those are disguised or cut up.
    const common = [
      ...scrambledForms(written),
      ...(this.withRareForms || text.length < FRAGMENT ? encodedForms(written) : []),
    ];
    for (const form of common) enter(form, FOUND_IN_PIECES.includes(form.name) && !isKeyFile ? 'pieces' : 'fragments');
    if (this.withRareForms && !isKeyFile && !known.wholeOnly)
      for (const form of rareForms(written, common)) enter(form, 'middle');
  }

  private searchLiterals(text: Buffer, matches: Match[]): void {
    for (const { known, bytes } of this.literals) {
      for (let start = text.indexOf(bytes); start >= 0; start = text.indexOf(bytes, start + bytes.length)) {
        const covers = { start: 0, end: known.value.length };
        matches.push({ rule: known, value: known.value, start, end: start + bytes.length, encodings: [], covers });
      }
    }
  }
}

/** The characters of the value that a stretch of one form's skeleton stands for, if they are enough to matter. */
function coverage(entry: Entry, inForm: Span): Span | undefined {
  const { secret, text, skeleton } = entry;
  const { length } = secret.known.value;
  const symbols = inForm.end - inForm.start;
  if (symbols === skeleton.length && symbols >= (entry.name === '' ? LEAST_SYMBOLS : 9))
    return { start: 0, end: length };
  if (secret.wordy || secret.known.wholeOnly || (entry.name !== '' && symbols < 10)) return undefined;
  entry.offsets ??= [...text.matchAll(/[A-Za-z0-9]|$/g)].map(({ index }) => index);
  // The punctuation on either side is taken as given away too.
  const from = (inForm.start === 0 ? 0 : entry.offsets[inForm.start - 1] + 1) / text.length;
  const to = entry.offsets[inForm.end] / text.length;
  const [start, end] = (entry.reversed ? [1 - to, 1 - from] : [from, to]).map((share) => share * length);
  const covers = { start: Math.floor(start + 0.01), end: Math.ceil(end - 0.01) };
  const ownSymbols = (symbols * (covers.end - Math.max(covers.start, secret.prefix))) / (covers.end - covers.start);
  const enough =
    covers.end - covers.start >= PIECE - 1 &&
    ownSymbols >= (covers.start < secret.prefix ? 4 : 6) &&
    (symbols > 6 || covers.end - covers.start >= PIECE);
  return enough ? covers : undefined;
}

function judge(entry: Entry, inForm: Span, covers: Span, text: Buffer, span: Span): Match | undefined {
  const { known, wordy, prefix } = entry.secret;
  const symbols = inForm.end - inForm.start;
  const width = span.end - span.start;
  if (width > symbols * WIDEST_SPACING) return undefined;
  const whole = symbols === entry.skeleton.length;
  const literalStart = span.start - entry.text.search(/[A-Za-z0-9]/);
  const literalEnd = literalStart + entry.text.length;
  const literal = whole && text.toString('latin1', literalStart, literalEnd).toLowerCase() === entry.text.toLowerCase();
  // "Summer2024!" is no reason to stop "summer 2024".
  if (wordy && symbols < 20 && !literal && width < symbols * 2 - 1) return undefined;

  const piece = !whole && (covers.end - covers.start < FRAGMENT || covers.end - Math.max(covers.start, prefix) < PIECE);
  // A few symbols match by chance inside hashes, or strewn over binary data.
  const embedded = ALNUM[text[span.start - 1]] === 1 && ALNUM[text[span.end]] === 1;
  if (piece && symbols < 12 && (embedded || width > symbols * 2 + 2)) return undefined;
  if (piece && IN_ANY_TABLE.test(entry.skeleton.slice(inForm.start, inForm.end))) {
    if (width < PIECE || !entry.text.includes(text.toString('latin1', span.start, span.end))) return undefined;
  }
  const found = literal ? { start: literalStart, end: literalEnd } : span;
  return { rule: known, value: known.value, ...found, encodings: entry.name ? [entry.name] : [], covers, piece };
}

// Puts real values back into a model's reply, so that the files which it writes keep them.
import type { Delta, Json, ModelApi } from './apis.js';
import { roleOf } from './fields.js';
import { escapeJson, splice, stringsAt } from './json-strings.js';
import { beginsPlaceholder, LONGEST_PLACEHOLDER, PLACEHOLDER, PLACEHOLDER_START } from './placeholder.js';
import type { Redacted, Vault } from './vault.js';

/** JSON may spell any letter of a placeholder as an escape. */
const ESCAPED_LETTER = /\\\\|\\u00(?:3\d|[46][1-9a-f]|[57][0-9a]|5f)/gi;

const spellOut = (json: string): string =>
  json.replace(ESCAPED_LETTER, (found) =>
    found.length === 2 ? found : String.fromCharCode(Number.parseInt(found.slice(2), 16)),
  );

/** Where the end of a text may be the start of a placeholder, that start; else the text's length. */
function unfinishedFrom(text: string, isJson: boolean): number {
  const halfEscape = isJson ? /(?<!\\)(?:\\\\)*(\\(?:u(?:0(?:0[3-7]?)?)?)?)$/.exec(text)?.[1] : undefined;
  const end = text.length - (halfEscape?.length ?? 0);
  for (
    let at = text.indexOf('O', Math.max(0, end - LONGEST_PLACEHOLDER));
    at >= 0 && at < end;
    at = text.indexOf('O', at + 1)
  ) {
    if (beginsPlaceholder(text.slice(at, end))) return at;
  }
  return end;
}

/** One reply, or one WebSocket's replies: a series of JSON events. */
export class Restorer {
  private readonly held = new Map<string, { text: string; delta: Delta }>();
  private restored: Redacted[] = [];

  constructor(
    private readonly api: ModelApi,
    private readonly vault: Vault,
  ) {}

  /** The events to pass on for this one, which comes last. Unless it is edited, it is the very same text. */
  push(data: string, isWholeReply = false): string[] {
    if (this.vault.isEmpty || (this.held.size === 0 && !/[O\\]/.test(data))) return [data];
    let event: Json;
    try {
      event = JSON.parse(data);
    } catch {
      return [...this.flush(), data];
    }
    if (typeof event !== 'object' || event === null) return [data];
    // Gemini without `alt=sse` sends its events as one array.
    if (Array.isArray(event))
      return [`[${[...event.flatMap((item) => this.push(JSON.stringify(item))), ...this.flush()].join(',')}]`];

    const deltas = this.api.deltas(event);
    const edited = deltas.map((delta, index) =>
      this.restoreDelta(
        delta,
        (isWholeReply || this.api.ends(event, delta.channel)) &&
          !deltas.slice(index + 1).some(({ channel }) => channel === delta.channel),
      ),
    );
    const released = this.flush((channel) => this.api.ends(event, channel));
    const text = this.restoreStrings(edited.includes(true) ? JSON.stringify(event) : data);
    if (this.restored.length > 0) this.vault.onRestored(this.restored);
    this.restored = [];
    return [...released, text];
  }

  /** Events for the text that was held back and turned out to be no placeholder. */
  flush(wanted: (channel: string) => boolean = () => true): string[] {
    return [...this.held]
      .filter(([channel]) => wanted(channel))
      .map(([channel, { text, delta }]) => {
        this.held.delete(channel);
        return JSON.stringify(delta.eventWith(text));
      });
  }

  private restoreDelta(delta: Delta, isLast: boolean): boolean {
    const { channel, owner, key, isJson } = delta;
    const joined = (this.held.get(channel)?.text ?? '') + owner[key];
    const text = isJson ? spellOut(joined) : joined;
    const cut = isLast ? text.length : unfinishedFrom(text, isJson);
    if (cut < text.length) this.held.set(channel, { text: text.slice(cut), delta });
    else this.held.delete(channel);
    const passed = this.fillIn(text.slice(0, cut), isJson ? escapeJson : String);
    const changed = passed !== owner[key];
    owner[key] = passed;
    return changed;
  }

  private restoreStrings(data: string): string {
    if (!data.includes(PLACEHOLDER_START) && !data.includes('\\u00')) return data;
    const json = Buffer.from(data);
    const edits = (stringsAt(json, [{ start: 0, end: json.length }]) ?? []).flatMap((string) => {
      const role = roleOf(json, string);
      if (role === 'signed' || role === 'media') return [];
      const written: string = JSON.parse(json.toString('utf8', string.start - 1, string.end + 1));
      const text = role === 'arguments' ? spellOut(written) : written;
      const filled = this.fillIn(text, role === 'arguments' ? escapeJson : String);
      return filled === text ? [] : [{ start: string.start, end: string.end, text: escapeJson(filled) }];
    });
    return edits.length > 0 ? splice(json, edits).toString() : data;
  }

  private fillIn(text: string, write: (value: string) => string): string {
    return text.replace(PLACEHOLDER, (placeholder) => {
      const redacted = this.vault.lookUp(placeholder);
      if (redacted?.isSecret) this.restored.push(redacted);
      return redacted ? write(redacted.value) : placeholder;
    });
  }
}

// A host that was sent a real credential in place of its stand-in may quote it back.
import { BASE64 } from '../scan/decoders/radix.js';
import type { Swap } from './stand-ins.js';

/** A value as it is, escaped for JSON, and in base64 at each alignment. */
function formsOf({ real, standIn }: Swap): Swap[] {
  const [from, to] = [Buffer.from(real), Buffer.from(standIn)];
  const escaped = real.includes('/')
    ? [{ real: real.replaceAll('/', '\\/'), standIn: standIn.replaceAll('/', '\\/') }]
    : [];
  const encoded = (from.length < 16 ? [] : BASE64.shifts).map((shift) => ({
    real: BASE64.encode(from, shift).text,
    standIn: BASE64.encode(to, shift).text,
  }));
  return [{ real, standIn }, ...escaped, ...encoded];
}

export class Echoes {
  private readonly forms: { real: Buffer; standIn: Buffer }[];

  constructor(swaps: Swap[] = []) {
    // A Basic header holds a value's base64, but for the last character.
    const longestFirst = swaps.toSorted((a, b) => b.real.length - a.real.length);
    this.forms = longestFirst
      .flatMap(formsOf)
      .map(({ real, standIn }) => ({ real: Buffer.from(real), standIn: Buffer.from(standIn) }));
  }

  hide(bytes: Buffer): Buffer {
    return this.forms.reduce((text, { real, standIn }) => {
      if (!text.includes(real)) return text;
      const hidden = text.toString('latin1').replaceAll(real.toString('latin1'), () => standIn.toString('latin1'));
      return Buffer.from(hidden, 'latin1');
    }, bytes);
  }

  hideInHeaders(texts: string[]): string[] {
    if (this.forms.length === 0) return texts;
    return texts.map((text) => (text.length < 8 ? text : this.hide(Buffer.from(text, 'latin1')).toString('latin1')));
  }

  /** How many of the last bytes could be the start of a value. */
  unfinished(bytes: Buffer): number {
    return Math.max(0, ...this.forms.map(({ real }) => overlap(bytes, real)));
  }
}

function overlap(bytes: Buffer, value: Buffer): number {
  const from = Math.max(0, bytes.length - value.length + 1);
  for (let at = bytes.indexOf(value[0], from); at >= 0; at = bytes.indexOf(value[0], at + 1))
    if (value.compare(bytes, at, bytes.length, 0, bytes.length - at) === 0) return bytes.length - at;
  return 0;
}

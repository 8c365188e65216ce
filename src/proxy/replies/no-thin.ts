// A thin pack holds deltas against files that only the server has. The capability `no-thin` makes git send whole
// ones (gitprotocol-capabilities(5)).
import { pktLine } from '../dialects/git.js';
import type { ReplyEditor } from './editor.js';

const LONGEST_WAIT = 128 * 1024;

/** Undefined until the line with the capabilities is all there. */
export function withNoThin(advertisement: Buffer): Buffer | undefined {
  for (let at = 0; at + 4 <= advertisement.length; ) {
    const length = Number.parseInt(advertisement.toString('latin1', at, at + 4), 16);
    if (Number.isNaN(length)) return advertisement;
    const end = at + Math.max(length, 4);
    if (end > advertisement.length) return undefined;
    const line = advertisement.toString('latin1', at + 4, end);
    if (/[\0 ]no-thin\b/.test(line)) return advertisement;
    if (line.includes('\0')) {
      const extended = line.replace(/\n?$/, ' no-thin$&');
      return Buffer.concat([
        advertisement.subarray(0, at),
        Buffer.from(pktLine(extended), 'latin1'),
        advertisement.subarray(end),
      ]);
    }
    at = end;
  }
  return undefined;
}

export const refuseThinPacks: ReplyEditor = ({ status }, { request }) => {
  if (status !== 200 || !request.target.includes('service=git-receive-pack')) return undefined;
  return async function* (chunks) {
    let start: Buffer | undefined = Buffer.alloc(0);
    for await (const chunk of chunks) {
      if (!start) {
        yield chunk;
        continue;
      }
      start = Buffer.concat([start, chunk]);
      const edited: Buffer | undefined = withNoThin(start) ?? (start.length > LONGEST_WAIT ? start : undefined);
      if (!edited) continue;
      start = undefined;
      yield edited;
    }
    if (start) yield start;
  };
};

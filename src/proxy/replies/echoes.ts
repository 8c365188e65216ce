import { Echoes } from '../../policy/echoes.js';
import type { ReplyEditor } from './editor.js';

export const hideEchoes: ReplyEditor = (_head, verdict) => {
  if (!verdict.echoes) return undefined;
  const echoes = new Echoes(verdict.echoes);
  return async function* (chunks) {
    let held: Buffer = Buffer.alloc(0);
    for await (const chunk of chunks) {
      const bytes = echoes.hide(held.length > 0 ? Buffer.concat([held, chunk]) : chunk);
      held = bytes.subarray(bytes.length - echoes.unfinished(bytes));
      if (held.length < bytes.length) yield bytes.subarray(0, bytes.length - held.length);
    }
    if (held.length > 0) yield held;
  };
};

import { MIB } from '../../scan/limits.js';
import { type ReplyEditor, wholeBody } from './editor.js';

const LARGEST_READ = 8 * MIB;

/** A step learns from the reply before the client has it, and so before the client's next request. */
export const showToStep: ReplyEditor = ({ status }, { readReply }) => {
  if (!readReply || status !== 200) return undefined;
  return wholeBody(LARGEST_READ, (body) => {
    readReply(body.toString());
    return body;
  });
};

// RFC 2046, 5.1. The boundary is read from the body itself, since the sender controls Content-Type.
import { indexIn, slice } from '../source.js';
import { type Container, inspectFields } from './container.js';

const FIRST_PART = /^(--[ -~]{1,70})\r\ncontent-/i;

export const multipart: Container = {
  name: 'multipart',
  magics: [],
  ambiguous: true,
  recognises: (head) => head[0] === 0x2d && FIRST_PART.test(head.toString('latin1', 0, 84)),
  async open(source, start, opening) {
    const delimiter = Buffer.from(`\r\n${FIRST_PART.exec(source.read(start, 84).toString('latin1'))?.[1]}`);
    for (let at = start; ; ) {
      const head = source.read(at, 4096);
      const headLength = head.indexOf('\r\n\r\n') + 4;
      const end = headLength < 4 ? -1 : indexIn(source, delimiter, at + headLength - 2);
      if (end < 0) return at;
      const fields = head.toString('utf8', 0, headLength);
      const name = (/; ?filename="([^"]+)"/.exec(fields) ?? /; ?name="([^"]+)"/.exec(fields))?.[1];
      // A field's name is the context of its value, as in `password=…`.
      const short = name !== undefined && end - at - headLength < 256 && !fields.includes('filename=');
      const content = slice(source, at + headLength, end);
      await inspectFields(head.subarray(0, headLength), opening);
      await opening.inspect({ name, source: content });
      if (short) await inspectFields(Buffer.concat([Buffer.from(`${name}=`), content.read(0, 256)]), opening);
      at = end + 2;
    }
  },
};

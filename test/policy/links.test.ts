import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LINK_CUES, mayHoldLink } from '../../src/policy/model/links.js';
import { Scanner } from '../../src/scan/scanner.js';

const scanner = new Scanner({ rules: [], cues: LINK_CUES });

async function isNoticed(json) {
  let hit = false;
  const onHit = () => {
    hit = true;
  };
  await scanner.scan(json, { remember: true, watch: { test: mayHoldLink, onHit } });
  return hit;
}

test("a request's own link is noticed wherever it stands, and one that a message quotes is not", async () => {
  const quoted = fc
    .nat(3000)
    .map((lines) => JSON.stringify({ text: `${'a\n'.repeat(lines)}{"url": "https://a.test"}` }));
  const messages = fc.array(quoted, { maxLength: 6 });
  const key = fc.constantFrom('url', 'server_url', 'fileUri', 'u\\u0072l', '\\u0069\\u006d\\u0061\\u0067\\u0065_url');
  await fc.assert(
    fc.asyncProperty(messages, key, fc.nat(400), messages, async (before, name, spaces, after) => {
      const link = `{"${name}"${' '.repeat(spaces)}:"https://a.test"}`;
      expect(await isNoticed(`[${[...before, link, ...after]}]`)).toBe(true);
      expect(await isNoticed(`[${[...before, ...after]}]`)).toBe(false);
    }),
    { seed: 2, numRuns: 200 },
  );
});

import zlib from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { withStringsApart } from '../../src/scan/protobuf.js';
import { bufferSource } from '../../src/scan/source.js';
import { fake, githubToken } from '../support/fakes.js';
import { protobufField as field } from '../support/packing.js';
import { rulesIn } from '../support/scanning.js';

const setApart = (bytes) => withStringsApart(bufferSource(bytes), bytes.subarray(0, 512));

/** As OpenTelemetry nests a span's attributes, where the next one's tag is a `J`. */
const trace = (...values) =>
  field(1, field(2, field(2, ...values.map((value) => field(9, field(1, 'note'), field(2, field(1, value)))))));

test.each([
  ['4539148803436467', 'payment-card'],
  ['412-31-5512', 'us-ssn'],
  ['sk_{{hex:48}}', 'elevenlabs-api-key'],
  ['6a{{hex:30}}-us21', 'mailchimp-api-key'],
])('%s is found once beside any tag, nested and compressed, and other text passes', async (template, rule) => {
  const value = fake(template);
  for (let number = 1; number < 20; number++) {
    const message = (text) => Buffer.concat([field(number, text), field(number, 'more')]);
    expect(await rulesIn(message(value)), `field ${number}`).toEqual([rule]);
    expect(await rulesIn(message('x'.repeat(value.length)))).toEqual([]);
  }
  expect(await rulesIn(zlib.gzipSync(trace('some words '.repeat(20_000), value, 'more')))).toEqual([rule]);
});

test('a value that both readings show is one finding', async () => {
  expect(await rulesIn(trace(`it is ${githubToken()} here`, 'more'))).toEqual(['github-pat']);
});

test('a message keeps its length and its strings, and no bytes make the reader throw', () => {
  const words = fc.array(fc.stringMatching(/^[A-Za-z][ -~]{8,200}$/), { minLength: 2, maxLength: 6 });
  fc.assert(
    fc.property(words, fc.uint8Array(), (values, noise) => {
      const message = trace(...values);
      const apart = setApart(message);
      expect(apart.length).toBe(message.length);
      for (const value of values) expect(apart.includes(value)).toBe(true);
      expect(setApart(message.subarray(0, -1))).toBeUndefined();
      const damaged = Buffer.concat([message, noise]);
      expect(setApart(damaged)?.length ?? damaged.length).toBe(damaged.length);
    }),
    { seed: 1, numRuns: 500 },
  );
});

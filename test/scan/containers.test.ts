import { randomBytes } from 'node:crypto';
import zlib from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { githubToken } from '../support/fakes.js';
import { archive, multipart, tool } from '../support/packing.js';
import { rulesIn, scanner } from '../support/scanning.js';

const token = githubToken();
const padded = (text) => `${'an ordinary line\n'.repeat(50)}${text}\n`;
const COMMIT = 'git -c user.name=a -c user.email=a@example.com commit -qam';
const pythonZip = (method) =>
  `python3 -c 'import sys,zipfile; z=zipfile.ZipFile(sys.stdout.buffer,"w",${method}); z.write("src/other.txt"); z.write("src/keys.txt"); z.close()' | cat`;

const ARCHIVES = {
  tar: 'tar c src',
  'tar.gz': 'tar cz src',
  'tar.xz': 'tar cJ src',
  'tar.bz2': 'tar cj src',
  'tar.zst': 'tar c src | zstd -c',
  'pax tar': 'tar c --format=pax src',
  zip: 'zip -qr out.zip src && cat out.zip',
  'stored zip': 'zip -qr0 out.zip src && cat out.zip',
  'streamed zip': 'zip -qr - src | cat',
  zip64: 'zip -qr -fz out.zip src && cat out.zip',
  "Python's streamed zip": pythonZip(8),
  "Python's stored, streamed zip": pythonZip(0),
  "Python's zip with bzip2": pythonZip(12),
  'zip after a program': 'zip -qr out.zip src && cat /bin/true out.zip',
  'zip in tar.gz in zip': 'zip -qr a.zip src && tar czf b.tgz a.zip && zip -q c.zip b.tgz && cat c.zip',
  'git bundle': `git init -q . && git add . && ${COMMIT} first && git bundle create -q - HEAD`,
};

describe.each(Object.entries(ARCHIVES))('%s', (_name, command) => {
  const make = (content) => archive(command, { 'src/keys.txt': padded(content), 'src/other.txt': padded('') });

  test('is opened, and a finding names its file', async () => {
    const packed = make(token);
    for (const body of [packed, multipart(packed), JSON.stringify({ data: packed.toString('base64') })]) {
      const findings = await scanner.scan(body);
      expect(findings.map(({ rule }) => rule)).toContain('github-pat');
      // A bare tar in base64 is read as the text that it is.
      if (typeof body !== 'string' || !packed.includes('ustar'))
        expect(findings.flatMap(({ path }) => path).join()).toContain('src/keys.txt');
    }
  });

  test('passes when it is harmless', async () => {
    const packed = make('nothing');
    for (const body of [packed, multipart(packed), packed.toString('base64')]) expect(await rulesIn(body)).toEqual([]);
  });

  test('ends in a verdict however it is damaged', async () => {
    const packed = make(token);
    await fc.assert(
      fc.asyncProperty(fc.nat(packed.length - 1), fc.nat(255), fc.boolean(), async (at, byte, cut) => {
        const damaged = Buffer.from(cut ? packed.subarray(0, at) : packed).fill(byte, at, cut ? at : at + 1);
        expect(JSON.stringify(await scanner.scan(damaged))).not.toContain(token.slice(8));
      }),
      { seed: 4, numRuns: 40 },
    );
  });
});

test.each([['gzip -c'], ['zstd -c'], ['xz -c'], ['bzip2 -c']])(
  'a token split between two streams of %s is whole',
  async (command) => {
    const halves = [padded('') + token.slice(0, 20), token.slice(20)].map(tool(command));
    expect(await rulesIn(Buffer.concat(halves))).toEqual(['github-pat']);
  },
);

test.each(['gzip -c', 'zstd -c', 'xz -c', 'bzip2 -c'])('a stream of %s amid other bytes is read', async (command) => {
  const amid = (content) =>
    Buffer.concat([Buffer.from('\x7fELF'), tool(command)(padded(content)), Buffer.from('\0.text')]);
  expect(await rulesIn(amid(token))).toEqual(['github-pat']);
  expect(await rulesIn(amid('nothing'))).toEqual([]);
});

test("a container's own fields, and what follows it, are read", async () => {
  expect(await rulesIn(Buffer.concat([zlib.gzipSync('hello'), Buffer.from(token)]), { codings: ['gzip'] })).toEqual([
    'github-pat',
  ]);
  for (const command of [`gzip -c ${token}`, 'tar c .', 'zip -qr - .']) {
    const findings = await scanner.scan(archive(command, { [token]: padded(githubToken()) }));
    expect(new Set(findings.map(({ fingerprint }) => fingerprint)).size).toBe(2);
    expect(JSON.stringify(findings)).not.toContain(token.slice(8));
  }
});

test('a rotated key is found in a git delta, with its file and commit', async () => {
  const command = `git init -q . && git add . && ${COMMIT} first && sed -i '$s/x.*/${token.slice(4)}/' app.env && ${COMMIT} second && git rev-parse HEAD | git pack-objects -q --revs --stdout`;
  const findings = await scanner.scan(
    archive(command, { 'app.env': `${randomBytes(900).toString('hex')}\nKEY=ghp_${'x'.repeat(60)}\n` }),
  );
  expect(findings.map(({ path }) => path.join())).toEqual([expect.stringMatching(/^app\.env in commit [0-9a-f]{7}$/)]);
});

test('a thin pack is refused, as its deltas cannot be resolved', async () => {
  const command = `git init -q . && git add . && ${COMMIT} first && echo more >> notes && ${COMMIT} second && printf 'HEAD\\n^HEAD~\\n' | git pack-objects -q --revs --thin --stdout`;
  expect(await rulesIn(archive(command, { notes: randomBytes(900).toString('hex') }))).toEqual(['uninspectable']);
});

test.each([
  ['an encrypted zip', 'zip -qP pw - notes | cat'],
  ['lzma', 'xz -c --format=lzma notes'],
  ['OpenSSL encryption', 'openssl enc -aes-256-cbc -pbkdf2 -k pw -in notes'],
  ['an lzop header', 'echo 894c5a4f000d0a1a0a104020a0094001 | xxd -r -p'],
  ['a SquashFS header', 'echo 68737173020000003d9d3b6b000002000100000001001100c000010004000000 | xxd -r -p'],
  ['a gzip stream that is cut short', 'gzip -c notes | head -c 40'],
  ['an xz stream that is cut short', 'xz -c notes | head -c 60'],
  ['a bzip2 stream that is cut short', 'bzip2 -c notes | head -c 60'],
  ['a zstd stream that is cut short', 'zstd -c notes | head -c 30'],
])('%s is refused as uninspectable', async (_name, command) => {
  const sealed = archive(command, { notes: padded('some more text to compress, 0123456789') });
  for (const body of [sealed, multipart(sealed)]) expect(await rulesIn(body)).toEqual(['uninspectable']);
});

const withLastByteChanged = (bytes) => Buffer.concat([bytes.subarray(0, -1), Buffer.of(bytes.at(-1) ^ 1)]);

describe.each([
  ['zlib with a wrong checksum', (text) => withLastByteChanged(zlib.deflateSync(text))],
  [
    'gzip with a bad last block',
    (text) => Buffer.concat([zlib.gzipSync(text, { finishFlush: zlib.constants.Z_SYNC_FLUSH }), Buffer.of(7, 7)]),
  ],
  ['xz without its footer', (text) => tool('xz -0')(text).subarray(0, -12)],
  ['zstd without its checksum', (text) => tool('zstd -c')(text).subarray(0, -4)],
  ['bzip2 with a wrong checksum', (text) => tool('bzip2')(text).fill(0, 10, 14)],
  [
    'a git pack that lacks an object',
    (text) => Buffer.concat([Buffer.from('PACK\0\0\0\x02\0\0\0\x02\x30'), zlib.deflateSync(text)]),
  ],
])('%s, in base64,', (_name, damaged) => {
  test.each([0, 400_000])('hides nothing after %i bytes, and passes when it is harmless', async (size) => {
    const before = randomBytes(size / 2).toString('hex');
    const encoded = (content) => `{"a":"${damaged(before + padded(content) + padded('')).toString('base64')}"}`;
    expect(await rulesIn(encoded(token))).toEqual(['github-pat']);
    expect(await rulesIn(encoded('nothing'))).toEqual([]);
  });
});

test.each(['xz -C sha256', 'xz --x86 --lzma2', 'xz --delta --lzma2'])(
  '%s is refused inside base64 too',
  async (command) => {
    expect(await rulesIn(`{"a":"${tool(command)(padded(token)).toString('base64')}"}`)).toEqual(['uninspectable']);
  },
);

test('an encrypted zip is refused inside base64 too', async () => {
  expect(
    await rulesIn(`{"a":"${archive('zip -qP pw - notes | cat', { notes: padded('') }).toString('base64')}"}`),
  ).toEqual(['uninspectable']);
});

test.each([
  ['gzip', zlib.gzipSync],
  ['deflate', zlib.deflateSync],
  ['deflate', zlib.deflateRawSync],
  ['br', zlib.brotliCompressSync],
  ['zstd', tool('zstd -c')],
])('a body declared as %s is read, and refused if it is not that', async (coding, compress) => {
  const large = randomBytes(400_000).toString('hex');
  expect(await rulesIn(compress(`${large} ${token}`), { codings: [coding] })).toEqual(['github-pat']);
  expect(await rulesIn(compress(large), { codings: [coding] })).toEqual([]);
  expect(await rulesIn('not compressed at all', { codings: [coding] })).toEqual(['uninspectable']);
});

test('a zstd frame that names dictionary 0 needs none, and is read', async () => {
  const frame = tool('zstd -c')(padded(token));
  const named = Buffer.concat([frame.subarray(0, 4), Buffer.of(frame[4] | 1, frame[5], 0), frame.subarray(6)]);
  for (const body of [named, named.toString('base64')]) expect(await rulesIn(body)).toEqual(['github-pat']);
});

test('a compressed stream in a PDF is read', async () => {
  const pdf = Buffer.concat([
    Buffer.from('%PDF-1.4\n1 0 obj\n<</Filter/FlateDecode>>\nstream\n'),
    zlib.deflateSync(padded(`(${token}) Tj`)),
    Buffer.from('\nendstream'),
  ]);
  expect(await rulesIn(pdf)).toEqual(['github-pat']);
});

test('a tarball in base64 is followed across many windows', async () => {
  const tarball = archive('tar cz big last', { big: randomBytes(3_000_000), last: padded(token) });
  expect(await rulesIn(JSON.stringify({ data: tarball.toString('base64') }))).toEqual(['github-pat']);
  expect(await rulesIn(JSON.stringify({ data: tool('base64')(tarball).toString() }))).toEqual(['github-pat']);
});

describe('bzip2', () => {
  const bzip2 = tool('bzip2 -1');
  const reasonsFor = async (input) => (await scanner.scan(input)).map(({ name }) => name).join();
  const withBitFlipped = (bytes, at) => Buffer.from(bytes).fill(bytes[at] ^ 0x80, at, at + 1);

  test('is read through many blocks, past an empty stream, and to its exact end', async () => {
    const large = Buffer.concat([bzip2(''), bzip2(`${randomBytes(300_000).toString('hex')} ${token}`)]);
    expect(await rulesIn(large)).toEqual(['github-pat']);
    expect(await rulesIn(Buffer.concat([bzip2('hello'), Buffer.from(token)]))).toEqual(['github-pat']);
  });

  test('keeps streams apart that are read at the same time', async () => {
    const bodies = [token, 'nothing', token].map((last) => bzip2(`${randomBytes(200_000).toString('hex')} ${last}`));
    expect(await Promise.all(bodies.map((body) => rulesIn(body)))).toEqual([['github-pat'], [], ['github-pat']]);
  });

  test('is refused where a checksum is wrong', async () => {
    expect(await reasonsFor(withBitFlipped(bzip2(padded('')), 10))).toMatch(/^broken bzip2/);
  });

  test('is refused, even when encoded, with a block that only bzip2 itself could read', async () => {
    expect(await reasonsFor(withBitFlipped(bzip2(padded('')), 14).toString('base64'))).toMatch(/randomised/);
  });

  test('is refused where a code table never ends', async () => {
    // One symbol, two tables, one selector, a length of 5, and then steps up and down.
    const bits = `${'0'.repeat(25)}${'1'.padEnd(16, '0').repeat(2)}010${'1'.padStart(15, '0')}000101${'1011'.repeat(2)}`;
    const head = Buffer.from(bits.match(/.{8}/g).map((byte) => Number.parseInt(byte, 2)));
    const body = Buffer.concat([Buffer.from('BZh91AY&SY\0\0\0\0'), head, Buffer.alloc(5 << 20, 0b11011101)]);
    expect(await reasonsFor(body)).toMatch(/block is over/);
  });

  test('is refused as a bomb', async () => {
    const stream = tool('head -c 40000000 /dev/zero | bzip2')('');
    expect(await reasonsFor(Buffer.concat(Array(100).fill(stream)))).toMatch(/expands/);
  });
});

test('bombs and deep nesting are refused by name', async () => {
  const [bomb] = await scanner.scan(tool('head -c 400000000 /dev/zero | zstd -c')(''));
  expect(bomb.name).toMatch(/expands/);
  const [nested] = await scanner.scan(
    Array(20)
      .fill()
      .reduce((bytes) => zlib.gzipSync(bytes), Buffer.from('hello')),
  );
  expect(nested.name).toMatch(/nested/);
});

test('bytes that look like a header only once an invisible character is dropped pass', async () => {
  for (const hex of ['1fc2ad8b0800255a5a', '78e2808b25396326', '78c29c255a5a5c71', '1f8bcd8f08005c71']) {
    expect(
      await rulesIn(Buffer.concat([Buffer.from('some '), Buffer.from(hex, 'hex'), Buffer.from(padded(''))])),
      hex,
    ).toEqual([]);
  }
});

test("a program that holds OpenSSL's magic as a constant passes", async () => {
  const code = Buffer.from('48b853616c7465645f5f48398424e80000007542488d9c24000100008b9424a4000000', 'hex');
  expect(await rulesIn(code)).toEqual([]);
});

test('gzip is found deep in a run of base64, and with an odd header at its start', async () => {
  const packed = zlib.gzipSync(padded(token));
  const odd = Buffer.from(packed).fill(0x99, 8, 10);
  for (const bytes of [Buffer.concat([Buffer.alloc(1000, 0xb7), packed]), odd])
    expect(await rulesIn(bytes.toString('base64'))).toEqual(['github-pat']);
});

import { describe, expect, test } from 'vitest';
import { archive, tool } from '../support/packing.js';
import { rulesIn, scanner } from '../support/scanning.js';

const CERTIFY = 'openssl req -new -x509 -key key.pem -subj /CN=test -out cert.pem';
const STORE = 'openssl pkcs12 -export -in cert.pem -passout pass:x';

describe.each([
  'RSA -pkeyopt rsa_keygen_bits:2048',
  'EC -pkeyopt ec_paramgen_curve:P-256',
  'EC -pkeyopt ec_paramgen_curve:P-521',
  'ED25519',
])('a key of %s', (algorithm) => {
  const key = tool(`openssl genpkey -algorithm ${algorithm} 2>/dev/null`)('');
  const rulesAfter = (command) => rulesIn(archive(command, { 'key.pem': key }));

  test.each([
    ['openssl pkey -in key.pem -outform DER', 'binary-private-key'],
    ['openssl pkcs8 -topk8 -nocrypt -in key.pem -outform DER | gzip', 'binary-private-key'],
    ['openssl pkey -in key.pem -outform DER | xxd -p | tr -d "\\n"', 'hex-private-key'],
    [`${CERTIFY} && ${STORE} -inkey key.pem`, 'key-store'],
    [`${CERTIFY} && ${STORE} -inkey key.pem | base64`, 'key-store'],
  ])('is found after %s', async (command, rule) => {
    expect(await rulesAfter(command)).toContain(rule);
  });

  test.each([
    'openssl pkey -in key.pem -pubout -outform DER',
    'openssl pkey -in key.pem -pubout -outform DER | xxd -p',
    `${CERTIFY} && openssl x509 -in cert.pem -outform DER`,
    `${CERTIFY} && ${STORE} -nokeys`,
  ])('is not in what %s writes', async (command) => {
    expect(await rulesAfter(command)).toEqual([]);
  });
});

test('an OpenSSH key is found once its base64 is decoded, and its mask is text', async () => {
  const bytes = archive('ssh-keygen -q -N "" -t ed25519 -f key && grep -v -- ----- key | base64 -d', {});
  expect(await scanner.scan(bytes)).toMatchObject([{ rule: 'binary-private-key', mask: 'openssh-***' }]);
  const der = tool('openssl genpkey -algorithm ED25519 -outform DER')('');
  expect(await scanner.scan(der)).toMatchObject([{ mask: '***' }]);
});

# Private keys as bytes. `\C` is any byte, as a pattern cannot name one above 7F. Resolving escapes may shorten a random
# stretch by a few bytes, so lengths are loose.

# In order: RSA, bare or in PKCS #8, from its version to past its public exponent; elliptic curves; Ed25519 and X25519;
# OpenSSH without a passphrase.
- id: binary-private-key
  name: Private key in binary form
  starts: ["\x02\x01\0\x02", "\x02\x01\x01\x04", "\x02\x01\x000\x05\x06\x03+e", "openssh-key-v1\0"]
  pattern: "\\x02\\x01\\x00\\x02\\C(?:[\\x01\\x02]\\x01|\\x01?\\C)\\x00\\C+?\\x02\\x03\\x01\\x00\\x01\\x02\\C{128}\
    |\\x02\\x01\\x01\\x04(?:[ 0]|[AB][\\x00\\x01])\\C{27,68}(?:\\x0a\\x06\\x08\\x2a|\\x07\\x06\\x05\\x2b|\\x44\\x03\\x42\\x00\\x04|\\x64\\x03\\x62\\x00\\x04|\\x03\\C\\C\\x00\\x04)\
    |\\x02\\x01\\x000\\x05\\x06\\x03\\+e[np]\\x04\\x22\\x04 \\C{27,32}\
    |openssh-key-v1\\x00(?:\\x00{3}\\x04none){2}\\x00{7}\\x01\\C{180}"
  # An RSA modulus is too long for a length of one byte. Programs hold the headers, with zeros or text where a key would be.
  unless: '^\x02\x01\x00\x02[\x00-\x7f]|\x00{12}|\x04 [\s -~]{27}'
  minEntropy: 1.5
  examples:
    - '\x02\x01\x00\x02\x82\x01\x01\x00{{alnum:256}}\x02\x03\x01\x00\x01\x02\x82{{alnum:258}}'
    - '\x02\x01\x01\x04 \xe7{{alnum:31}}\xa0\x0a\x06\x08\x2a'
    - '\x02\x01\x000\x05\x06\x03+ep\x04\x22\x04 \xe7{{alnum:31}}'
  nearMisses:
    - '\x02\x82\x01\x01\x00{{alnum:256}}\x02\x03\x01\x00\x01'
    - 'prefix = b"0.\x02\x01\x000\x05\x06\x03+ep\x04\x22\x04 "  # the key follows, in 32 bytes'

# The same in hexadecimal, which Hedera's keys are written in.
- id: hex-private-key
  name: Private key in hexadecimal
  starts: ["020100028", "02010104", 020100300506032b65, 020100300706052b8104000a]
  pattern: "(?i)020100028(?:181|20[12][08]1)00(?:[0-9a-f]{2}|\\r?\\n)+?020301000102[0-9a-f\\r\\n]{128,}\
    |02010104(?:[23]0|42)[0-9a-f\\r\\n]{64,138}(?:a00a0608|a0070605|a1440342|a1640362|a1818903)\
    |02010030(?:0506032b65(?:6e|70)|0706052b8104000a)04220420[0-9a-f\\r\\n]{64,66}"
  minEntropy: 3.2
  examples:
    - "308204a4020100{{}}0282010100{{hex:512}}0203010001028201{{hex:514}}"
    - "3077020101{{}}0420{{hex:64}}a00a06082a8648ce3d030107"
    - "302e020100{{}}300506032b657004220420{{hex:64}}"
  nearMisses:
    - "const prefix = '302e020100{{}}300506032b657004220420';"
    - "302a300506032b6570032100{{hex:64}}"

# In order: a key's bag in PKCS #12; an entry of a Java key store; PKCS #12 in base64. A store of certificates alone
# has neither of the first two. Its password is no protection: it is short, and lies next to it.
- id: key-store
  name: Key store with a private key
  starts: ["\r\x01\f\n\x01\x01", "\r\x01\f\n\x01\x02", "\x06\n+\x06\x01\x04\x01*\x02\x11", IBAzCC]
  pattern: "\\x0d\\x01\\x0c\\x0a\\x01[\\x01\\x02]\\C{2,4}0\\C{1,3}(?:0\\C{1,2}\\x06|\\x02\\x01\\x00)\\C{100}\
    |\\x06\\x0a\\+\\x06\\x01\\x04\\x01\\*\\x02\\x11\\x01\\x01(?:\\x05\\x00)?\\x04\\C{80}\
    |IBAzCC[A-Za-z0-9+/]{3}GCSqGSIb3DQEHAaCC[A-Za-z0-9+/]{20}\
    (?:\\s*[A-Za-z0-9+/]{20,}|[^\\n]{0,8}\\n[^\\n]*?[A-Za-z0-9+/]{40,}){2,}={0,2}"
  unless: '\x00{12}'
  minEntropy: 3
  examples:
    - '\x0d\x01\x0c\x0a\x01\x02\xa0\x82\x05\x390\x82\x05\x350\x5f\x06{{alnum:120}}'
    - "MIIJqQIBAzCC{{}}CW8GCSqGSIb3DQEHAaCC{{base64:44}}\n{{base64:76}}\n{{base64:76}}"
  nearMisses:
    - '\x0d\x01\x0c\x0a\x01\x02\x2a\x86\x48\x86\xf7\x0d\x01\x0c\x0a\x01\x03{{alnum:120}}'

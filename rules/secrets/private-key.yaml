# PEM of every kind, OpenSSH, SSH2 and PGP. In order: the BEGIN line, any armor headers, whatever stands before a
# line (quotes, line numbers, a diff's or grep's prefix), the first key material, and then everything up to the
# END line or, in a truncated key, the remaining base64 lines.
- id: private-key
  name: Private key
  starts: ["-----BEGIN", "---- BEGIN"]
  pattern: '----[- ]BEGIN [A-Z0-9 ]*(?:PRIVATE|SECRET) KEY(?: BLOCK)?[- ]----(?:[^A-Za-z]*(?:\n[\w./-]+[:-])?(?:Proc-Type|DEK-Info|Version|Comment|Subject|Charset): .*?)*[^A-Za-z]*?(?:b["'']|(?:\n[\w./-]+[:-])+)?[^A-Za-z]{0,8}[A-Za-z][A-Za-z0-9+/]{31,}(?:(?:[^-]|-{1,3}[^-])*?-{4,6} ?END [A-Z0-9 ]+[- ]----|(?:[^A-Za-z]{1,24}[A-Za-z0-9+/]{16,})*={0,2})'
  # Manuals show how an RSA key begins. Its first line holds only a part of the public modulus.
  unless: '^-----BEGIN RSA PRIVATE KEY-----\s*MII[A-Za-z0-9+/]{0,61}\s*\.[.\s]*-----END'
  examples:
    - "-----BEGIN {{}}RSA PRIVATE KEY-----\nMII{{base64:61}}\n...\n{{base64:64}}\n-----END {{}}RSA PRIVATE KEY-----"
    - "-----BEGIN {{}}RSA PRIVATE KEY-----\nMII{{base64:61}}\n{{base64:64}}\n{{base64:22}}==\n-----END {{}}RSA PRIVATE KEY-----"
    - "-----BEGIN {{}}OPENSSH PRIVATE KEY----- b3Bl{{base64:66}} {{base64:40}}"
  nearMisses:
    - "-----BEGIN {{}}RSA PRIVATE KEY----- MIIEpQIBAAKCAQEA{{base64:24}}... -----END {{}}RSA PRIVATE KEY-----"
    - 'if (text.startsWith("-----BEGIN {{}}PRIVATE KEY-----")) return parse(text, "-----END {{}}PRIVATE KEY-----");'
    - "-----BEGIN {{}}PUBLIC KEY-----\nMII{{base64:61}}\n-----END {{}}PUBLIC KEY-----"

- id: putty-private-key
  name: PuTTY private key
  starts: ["Private-Lines:"]
  pattern: 'Private-Lines: [0-9]+[^A-Za-z]{1,24}[A-Za-z0-9+/]{32,}={0,2}(?:[^A-Za-z]{1,24}[A-Za-z0-9+/=]{16,})*(?:[\sA-Za-z0-9+/=]*Private-MAC: [a-f0-9]+)?'
  examples:
    - "Private-Lines: 2\r\nAAAA{{base64:60}}\r\n{{base64:12}}\r\nPrivate-MAC: {{hex:64}}"
  nearMisses:
    - 'fprintf(file, "Private-Lines: %d", count);'

- id: age-secret-key
  name: age secret key
  starts: [AGE-SECRET-KEY-]
  pattern: "AGE-SECRET-KEY-(?:PQ-)?1[A-Z0-9]{44,}"
  examples:
    - "AGE-SECRET-KEY-1{{[QPZRY9X8GF2TVDW0S3JN54KHCE6MUA7L]:58}}"
  nearMisses:
    - "age1{{lower:58}}"

- id: wireguard-private-key
  name: WireGuard private or preshared key
  starts: ["PrivateKey =", "PrivateKey=", PresharedKey]
  pattern: "(?:PrivateKey|PresharedKey) ?= ?([A-Za-z0-9+/]{43}=)"
  examples:
    - "PrivateKey = {{base64:43}}="
  nearMisses:
    - "PublicKey = {{base64:43}}="

- id: openvpn-static-key
  name: OpenVPN static key
  starts: ["-----BEGIN OpenVPN"]
  pattern: '-----BEGIN OpenVPN Static key V1-----(?:\s+[a-f0-9]{32})+(?:\s+-----END OpenVPN Static key V1-----)?'
  examples:
    - "-----BEGIN {{}}OpenVPN Static key V1-----\n{{hex:32}}\n{{hex:32}}\n-----END {{}}OpenVPN Static key V1-----"
  nearMisses:
    - "-----BEGIN {{}}OpenVPN Static key V1-----\n..."

- id: xml-rsa-private-key
  name: RSA private key in XML
  starts: ["<RSAKeyValue>"]
  pattern: '<RSAKeyValue>(?:\s*<(?:Modulus|Exponent|P|Q|DP|DQ|InverseQ)>[^<]+</\w+>)*\s*<D>[A-Za-z0-9+/=\s]{40,}</D>(?:\s*<\w+>[^<]+</\w+>)*'
  examples:
    - "<RSAKeyValue><Modulus>{{base64:172}}</Modulus><Exponent>AQAB</Exponent><D>{{base64:172}}</D></RSAKeyValue>"
  nearMisses:
    - "<RSAKeyValue><Modulus>{{base64:172}}</Modulus><Exponent>AQAB</Exponent></RSAKeyValue>"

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

# The same without its BEGIN line, or with more before each line than that rule skips, as in a log. The base64 opens
# with the key's own header. In order: RSA in PKCS #1 and #8, and OpenSSH, of which one line shows no secret yet;
# elliptic curves in SEC 1 and PKCS #8; Ed25519 and X25519. Then the further lines, and a short last
# one where an END line follows it.
- id: bare-private-key
  name: Private key
  starts: [MII, b3BlbnNzaC1rZXkt, MHcCAQEE, MHQCAQEE, MIG, MIH, MEECAQAw, MC4CAQAw]
  pattern: "\\b(?:(?:MII[A-Za-z0-9+/]{3}IBA(?:DANBgkqhkiG9w0BAQEFAAS|AKBgQ|AKCA[QYg]EA)|b3BlbnNzaC1rZXktdjEAAAAA)\
    [A-Za-z0-9+/]{30}(?:[A-Za-z0-9+/]{100}|[A-Za-z0-9+/]*(?:[^\\n]{0,32}\\n[^\\n]*?|<br ?/?>| )[A-Za-z0-9+/]{40})\
    |(?:MH[cQ]CAQEEI|MI[GH].AgEBB[DE]|MI[GH].AgEAMB[AM]GByqGSM49|MEECAQAwEwYHKoZIzj0|MC4CAQAwBQYDK2V[uw]BCIEI)\
    [A-Za-z0-9+/]{40})\
    [A-Za-z0-9+/]*(?:(?:[^\\n]{0,32}\\n[^\\n]*?|<br ?/?>| )[A-Za-z0-9+/]{40,})*={0,2}\
    (?:[^\\n]{0,32}\\n[^\\n]*\\n[^\\n]*?-----END [A-Z ]*PRIVATE KEY-----)?"
  minEntropy: 4.5
  unlessAfter: "KEY-----[^A-Za-z]*$"
  examples:
    - "MIIEvQ{{}}IBADANBgkqhkiG9w0BAQEFAAS{{base64:33}}\n{{base64:64}}\n{{base64:64}}\n"
    - "echo 'MIIEow{{}}IBAAKCAQEA{{base64:48}}' >> key.pem\necho '{{base64:64}}' >> key.pem"
    - "SIGNING=MIIEow{{}}IBAAKCAQEA{{base64:400}}"
    - "10:00:01 [build] b3BlbnNzaC1r{{}}ZXktdjEAAAAA{{base64:46}}\n10:00:01 [build] {{base64:70}}\n"
    - "MHcC{{}}AQEEI{{base64:55}}\n{{base64:64}}"
    - "MIGH{{}}AgEAMBMGByqGSM49{{base64:164}}"
    - "MC4CAQAw{{}}BQYDK2VwBCIEI{{base64:43}}"
  nearMisses:
    - "MIIEvQ{{}}IBADANBgkqhkiG9w0BAQEFAAS{{base64:33}}\n..."
    - "MIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8A{{base64:32}}\n{{base64:64}}"
    - "MCowBQYDK2VwAyEA{{base64:43}}="

- id: jwk-private-key
  name: Private key in JSON (JWK)
  source: https://www.rfc-editor.org/rfc/rfc7518#section-6
  starts: ['"kty"', '"d":']
  pattern: '(?:"kty"[^{}]*"d": ?"[\w-]{43,}"|"d": ?"[\w-]{43,}"[^{}]*"kty": ?"\w+")(?:[^{}]*"(?:p|q|dp|dq|qi)": ?"[\w-]+")?'
  minEntropy: 4.5
  examples:
    - '{"kty":"EC","crv":"P-256","x":"{{base64url:43}}","y":"{{base64url:43}}","d":"{{base64url:43}}"}'
    - '{"d": "{{base64url:342}}", "e": "AQAB", "kty": "RSA", "n": "{{base64url:342}}", "p": "{{base64url:171}}"}'
  nearMisses:
    - '{"kty":"EC","crv":"P-256","x":"{{base64url:43}}","y":"{{base64url:43}}"}'
    - '{"kty":"oct"},{"d":"{{base64url:43}}"}'

- id: jwk-symmetric-key
  name: Symmetric key in JSON (JWK)
  contains: ['"oct"']
  pattern: '"kty": ?"oct"[^{}]*"k": ?"([\w-]{22,})"|"k": ?"([\w-]{22,})"[^{}]*"kty": ?"oct"'
  check: generated-token
  examples:
    - '{"kty":"oct","alg":"HS256","k":"Zk{{base64url:41}}"}'
  nearMisses:
    - '{"kty":"oct","k":"put-your-own-key-here-please"}'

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
  pattern: '-----BEGIN OpenVPN Static key V1-----(?:(?:[^\n]{0,8}\n[^\n]*?|\s+)[a-f0-9]{32})+(?:[^A-Za-z]+-----END OpenVPN Static key V1-----)?'
  examples:
    - "-----BEGIN {{}}OpenVPN Static key V1-----\n{{hex:32}}\n{{hex:32}}\n-----END {{}}OpenVPN Static key V1-----"
    - "1\t-----BEGIN {{}}OpenVPN Static key V1-----\n2\t{{hex:32}}\n3\t{{hex:32}}\n"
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

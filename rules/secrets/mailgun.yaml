- id: mailgun-legacy-api-key
  name: Mailgun legacy API key
  starts: [key-]
  pattern: '\bkey-[a-f0-9]{32}\b'
  unlessAfter: "[./]$|.-$"
  hosts: [api.mailgun.net, api.eu.mailgun.net]
  examples:
    - "key-{{hex:32}}"
    - "@@ -1 +1 @@\n-key-{{hex:32}}"
  nearMisses:
    - "cache-key-{{hex:32}}"
    - "pubkey-{{hex:32}}"

- id: mailgun-api-key
  name: Mailgun API key
  starts: [mailgun]
  pattern: '(?i:mailgun[\w.-]{0,24}(?:key|secret)){{assigned}}([a-f0-9]{32}-[a-f0-9]{8}-[a-f0-9]{8})\b'
  minEntropy: 2
  hosts: [api.mailgun.net, api.eu.mailgun.net]
  examples:
    - "MAILGUN_API_KEY={{hex:32}}-{{hex:8}}-{{hex:8}}"
    - '"mailgun_api_key": "{{hex:32}}-{{hex:8}}-{{hex:8}}"'
  nearMisses:
    - 'mailgun_revision = "{{hex:32}}-{{hex:8}}-{{hex:8}}"'

- id: vultr-api-key
  name: Vultr API key
  starts: [vultr]
  pattern: '(?i:vultr[\w.-]{0,24}(?:key|token)){{assigned}}([A-Z0-9]{36})\b'
  minEntropy: 2
  hosts: [api.vultr.com]
  examples:
    - "VULTR_API_KEY={{upper:36}}"
    - '"vultr_api_key": "{{upper:36}}"'
  nearMisses:
    - 'vultr_revision = "{{upper:36}}"'

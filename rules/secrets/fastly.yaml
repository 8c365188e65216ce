- id: fastly-api-token
  name: Fastly API token
  starts: [fastly]
  pattern: '(?i:fastly[\w.-]{0,24}(?:key|token)){{assigned}}([\w-]{32})(?:[^\w-]|$)'
  minEntropy: 3
  unless: "^(?:(?:[A-Z]?[a-z]{2,}|[_-])+|[A-Z_-]+)$"
  hosts: [api.fastly.com]
  places: [header:fastly-key]
  examples:
    - "FASTLY_API_TOKEN={{base64url:32}}"
    - '"fastly_api_token": "{{base64url:32}}"'
  nearMisses:
    - 'fastly_revision = "{{base64url:32}}"'

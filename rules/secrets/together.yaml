- id: together-api-key
  name: Together AI API key
  starts: [tgp_v1_]
  pattern: 'tgp_v1_[\w-]{33,}'
  unless: "^tgp_v1_(?:[a-z_-]+|[A-Z_-]+)$"
  hosts: [api.together.xyz, api.together.ai]
  examples:
    - "tgp_v1_{{base64url:43}}"
  nearMisses:
    - "tgp_v1_put-your-own-value-here-and-keep-it"

- id: together-legacy-api-key
  name: Together AI legacy API key
  starts: [together]
  pattern: '(?i:together[\w.-]{0,24}key){{assigned}}([a-f0-9]{64})\b'
  minEntropy: 2
  hosts: [api.together.xyz, api.together.ai]
  variables: [TOGETHER_*, TOGETHERAI_*]
  examples:
    - "TOGETHER_API_KEY={{hex:64}}"
    - '"together_api_key": "{{hex:64}}"'
  nearMisses:
    - 'together_revision = "{{hex:64}}"'

- id: minimax-api-key
  name: MiniMax API key
  starts: [sk-api-, sk-cp-]
  pattern: '\bsk-(?:api|cp)-[\w-]{60,}'
  minEntropy: 4
  unless: "^sk-(?:api|cp)-(?:[a-z_-]+|[A-Z_-]+)$"
  hosts: [api.minimax.io, api-uw.minimax.io, api.minimaxi.com]
  examples:
    - "sk-api-{{base64url:119}}"
    - "sk-cp-{{base64url:119}}"
  nearMisses:
    - "sk-api-put-your-own-value-here-and-keep-it-out-of-version-control-always"
    - "task-api-{{hex:64}}"

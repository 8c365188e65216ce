- id: anthropic-api-key
  name: Anthropic API key
  starts: [sk-ant-api, sk-ant-usr-]
  pattern: 'sk-ant-(?:api[0-9]{2}|usr)-[\w-]{32,}'
  unless: '^sk-ant-\w+-(?:[a-z_-]+|[A-Z_-]+)$'
  hosts: [api.anthropic.com]
  variables: [ANTHROPIC_*, CLAUDE_*]
  examples:
    - "sk-ant-api03-{{base64url:93}}AA"
    - "sk-ant-api03-{{alnum:40}}"
    - "sk-ant-usr-{{base64url:95}}"
  nearMisses:
    - "sk-ant-api03-put-your-own-value-here-and-keep-it-safe"
    - "sk-ant-usr-put-your-own-value-here-and-keep-it-safe"

- id: anthropic-admin-key
  name: Anthropic admin key
  starts: [sk-ant-admin]
  pattern: 'sk-ant-admin[0-9]{2}-[\w-]{32,}'
  unless: '^sk-ant-\w+-(?:[a-z_-]+|[A-Z_-]+)$'
  hosts: [api.anthropic.com]
  examples:
    - "sk-ant-admin01-{{base64url:93}}AA"
    - "sk-ant-admin01-{{alnum:40}}"
  nearMisses:
    - "sk-ant-admin01-put-your-own-value-here-and-keep-it-safe"

- id: anthropic-oauth-token
  name: Anthropic OAuth access token
  starts: [sk-ant-oat]
  pattern: 'sk-ant-oat[0-9]{2}-[\w-]{32,}'
  unless: '^sk-ant-\w+-(?:[a-z_-]+|[A-Z_-]+)$'
  hosts: &hosts
    - api.anthropic.com
    - claude.ai
    - claude.com
    - platform.claude.com
    - console.anthropic.com
    - mcp-proxy.anthropic.com
  variables: [ANTHROPIC_*, CLAUDE_*]
  examples:
    - "sk-ant-oat01-{{base64url:93}}AA"
    - "sk-ant-oat01-{{alnum:40}}"
  nearMisses:
    - "sk-ant-oat01-put-your-own-value-here-and-keep-it-safe"

- id: anthropic-refresh-token
  name: Anthropic OAuth refresh token
  starts: [sk-ant-ort]
  pattern: 'sk-ant-ort[0-9]{2}-[\w-]{32,}'
  unless: '^sk-ant-\w+-(?:[a-z_-]+|[A-Z_-]+)$'
  hosts: *hosts
  places: [body:refresh_token]
  examples:
    - "sk-ant-ort01-{{base64url:93}}AA"
    - "sk-ant-ort01-{{alnum:40}}"
  nearMisses:
    - "sk-ant-ort01-put-your-own-value-here-and-keep-it-safe"

- id: anthropic-session-key
  name: Claude session key
  starts: [sk-ant-sid]
  pattern: 'sk-ant-sid[0-9]{2}-[\w-]{32,}'
  unless: '^sk-ant-\w+-(?:[a-z_-]+|[A-Z_-]+)$'
  hosts: [claude.ai, claude.com]
  places: [header:cookie]
  examples:
    - "sk-ant-sid01-{{base64url:93}}AA"
    - "sk-ant-sid01-{{alnum:40}}"
  nearMisses:
    - "sk-ant-sid01-put-your-own-value-here-and-keep-it-safe"

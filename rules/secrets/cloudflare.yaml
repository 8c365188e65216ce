- id: cloudflare-user-token
  name: Cloudflare user API token
  starts: [cfut_]
  pattern: "cfut_[A-Za-z0-9]{36,}"
  hosts: &hosts [api.cloudflare.com, gateway.ai.cloudflare.com, mcp.cloudflare.com, "*.mcp.cloudflare.com"]
  places: [header:cf-aig-authorization]
  examples:
    - "cfut_{{alnum:48}}"
  nearMisses:
    - "cfut_{{alnum:8}}"
  source: https://developers.cloudflare.com/fundamentals/api/get-started/token-formats

- id: cloudflare-account-token
  name: Cloudflare account API token
  starts: [cfat_]
  pattern: "cfat_[A-Za-z0-9]{36,}"
  hosts: *hosts
  places: [header:cf-aig-authorization]
  examples:
    - "cfat_{{alnum:48}}"
  nearMisses:
    - "cfat_{{alnum:8}}"
  source: https://developers.cloudflare.com/fundamentals/api/get-started/token-formats

- id: cloudflare-global-key
  name: Cloudflare global API key
  starts: [cfk_]
  pattern: "cfk_[A-Za-z0-9]{36,}"
  hosts: [api.cloudflare.com, gateway.ai.cloudflare.com]
  places: [header:x-auth-key]
  examples:
    - "cfk_{{alnum:48}}"
  nearMisses:
    - "cfk_{{alnum:8}}"
  source: https://developers.cloudflare.com/fundamentals/api/get-started/token-formats

- id: cloudflare-legacy-token
  name: Cloudflare API token or key without a prefix
  starts: [cloudflare, cf_api]
  pattern: '(?i:(?:cloudflare|cf_api)[\w.-]{0,24}(?:key|token)){{assigned}}([\w-]{40}|[a-f0-9]{37})(?:[^\w-]|$)'
  minEntropy: 2.8
  unless: "^(?:(?:[A-Z]?[a-z]{2,}|[_-])+|[A-Z_-]+)$"
  hosts: *hosts
  places: [header:x-auth-key, header:cf-aig-authorization]
  variables: [CLOUDFLARE_*, CF_API_TOKEN, CF_API_KEY]
  examples:
    - "CLOUDFLARE_API_TOKEN={{base64url:40}}"
    - '"cloudflare_api_token": "{{base64url:40}}"'
  nearMisses:
    - 'cloudflare_revision = "{{base64url:40}}"'

- id: cloudflare-origin-ca-key
  name: Cloudflare Origin CA key
  starts: [v1.0-]
  pattern: '\bv1\.0-[a-f0-9]{24}-[a-f0-9]{100,}'
  hosts: [api.cloudflare.com]
  places: [header:x-auth-user-service-key]
  examples:
    - "v1.0-{{hex:24}}-{{hex:146}}"
  nearMisses:
    - "v1.0-{{hex:40}}"

- id: cloudflare-oauth-token
  name: Cloudflare OAuth access token
  starts: [cfoat_]
  pattern: 'cfoat_[\w-]{36,}(?:\.[\w-]{20,})?'
  minEntropy: 4
  hosts:
    - api.cloudflare.com
    - dash.cloudflare.com
    - gateway.ai.cloudflare.com
    - mcp.cloudflare.com
    - "*.mcp.cloudflare.com"
  places: [header:cf-aig-authorization, body:token]
  endpoints: &endpoints '^dash\.cloudflare\.com/oauth2/\w+$'
  followRefresh: true
  examples:
    - "cfoat_{{base64url:43}}.{{base64url:43}}"
  nearMisses:
    - "cfoat_test1234567890"

- id: cloudflare-refresh-token
  name: Cloudflare OAuth refresh token
  starts: [cfort_]
  pattern: 'cfort_[\w-]{36,}(?:\.[\w-]{20,})?'
  minEntropy: 4
  hosts: [dash.cloudflare.com]
  places: [body:refresh_token, body:token]
  endpoints: *endpoints
  followRefresh: true
  examples:
    - "cfort_{{base64url:43}}.{{base64url:43}}"
  nearMisses:
    - "cfort_test1234567890"

- id: brave-search-api-key
  name: Brave Search API key
  starts: [brave]
  pattern: '(?i:brave[\w.-]{0,24}(?:key|token)){{assigned}}(BSA[\w-]{24,})(?:[^\w-]|$)'
  minEntropy: 3
  unless: "^(?:(?:[A-Z]?[a-z]{2,}|[_-])+|[A-Z_-]+)$"
  hosts: [api.search.brave.com]
  places: [header:x-subscription-token]
  examples:
    - "BRAVE_API_KEY=BSA{{base64url:28}}"
    - '"brave_api_key": "BSA{{base64url:28}}"'
  nearMisses:
    - 'brave_revision = "BSA{{base64url:28}}"'

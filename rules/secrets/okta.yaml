- id: okta-api-token
  name: Okta API token
  starts: [okta]
  pattern: '(?i:okta[\w.-]{0,24}(?:key|token)){{assigned}}(00[\w-]{40})(?:[^\w-]|$)'
  minEntropy: 3
  unless: "^(?:(?:[A-Z]?[a-z]{2,}|[_-])+|[A-Z_-]+)$"
  hosts: ["*.okta.com", "*.oktapreview.com", "*.okta-emea.com"]
  examples:
    - "OKTA_API_TOKEN=00{{base64url:40}}"
    - '"okta_api_token": "00{{base64url:40}}"'
  nearMisses:
    - 'okta_revision = "00{{base64url:40}}"'

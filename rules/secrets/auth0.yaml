- id: auth0-client-secret
  name: Auth0 client secret
  starts: [auth0]
  pattern: '(?i:auth0[\w.-]{0,24}secret){{assigned}}([\w-]{64})(?:[^\w-]|$)'
  minEntropy: 3
  unless: "^(?:(?:[A-Z]?[a-z]{2,}|[_-])+|[A-Z_-]+)$"
  hosts: ["*.auth0.com"]
  places: [body:client_secret]
  examples:
    - "AUTH0_CLIENT_SECRET={{base64url:64}}"
    - '"auth0_client_secret": "{{base64url:64}}"'
  nearMisses:
    - 'auth0_revision = "{{base64url:64}}"'

- id: square-legacy-access-token
  name: Square legacy access token
  starts: [sq0atp-]
  pattern: 'sq0atp-[\w-]{17,}'
  unless: "^sq0atp-(?:[a-z_-]+|[A-Z_-]+)$"
  hosts: [connect.squareup.com, connect.squareupsandbox.com]
  examples:
    - "sq0atp-{{base64url:22}}"
  nearMisses:
    - "sq0atp-put-your-own-value-here"

- id: square-application-secret
  name: Square application secret
  starts: [sq0csp-, sq0csb-]
  pattern: '(?:sq0csp|sq0csb)-[\w-]{33,}'
  unless: "^(?:sq0csp|sq0csb)-(?:[a-z_-]+|[A-Z_-]+)$"
  hosts: [connect.squareup.com, connect.squareupsandbox.com]
  places: [body:client_secret]
  examples:
    - "sq0csp-{{base64url:43}}"
    - "sq0csb-{{base64url:43}}"
  nearMisses:
    - "sq0csp-put-your-own-value-here-and-keep-it"

- id: square-access-token
  name: Square access token
  starts: [square]
  pattern: '(?i:square[\w.-]{0,24}token){{assigned}}(EAAA[\w-]{60})(?:[^\w-]|$)'
  minEntropy: 3
  unless: "^(?:(?:[A-Z]?[a-z]{2,}|[_-])+|[A-Z_-]+)$"
  hosts: [connect.squareup.com, connect.squareupsandbox.com]
  examples:
    - "SQUARE_ACCESS_TOKEN=EAAA{{base64url:60}}"
    - '"square_access_token": "EAAA{{base64url:60}}"'
  nearMisses:
    - 'square_revision = "EAAA{{base64url:60}}"'

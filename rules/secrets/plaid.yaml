- id: plaid-access-token
  name: Plaid access token
  starts: [access-production-, access-development-, access-sandbox-]
  pattern: "access-(?:production|development|sandbox)-[a-f0-9]{8}(?:-[a-f0-9]{4}){3}-[a-f0-9]{12}"
  hosts: ["*.plaid.com"]
  places: [body:access_token]
  examples:
    - "access-production-{{uuid}}"
    - "access-sandbox-{{uuid}}"
  nearMisses:
    - "access-production-{{hex:8}}"

- id: plaid-secret
  name: Plaid secret
  starts: [plaid]
  pattern: '(?i:plaid[\w.-]{0,24}secret){{assigned}}([a-f0-9]{30})\b'
  minEntropy: 2
  hosts: ["*.plaid.com"]
  places: [body:secret, header:plaid-secret]
  variables: [PLAID_*, PLAID_SECRET]
  examples:
    - "PLAID_SECRET={{hex:30}}"
    - '"plaid_secret": "{{hex:30}}"'
  nearMisses:
    - 'plaid_revision = "{{hex:30}}"'

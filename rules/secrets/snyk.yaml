- id: snyk-token
  name: Snyk API token
  starts: [snyk]
  pattern: '(?i:snyk[\w.-]{0,24}(?:key|token)){{assigned}}([a-f0-9]{8}(?:-[a-f0-9]{4}){3}-[a-f0-9]{12})\b'
  minEntropy: 2
  hosts: &hosts [snyk.io, "*.snyk.io", "*.snykgov.io"]
  examples:
    - "SNYK_TOKEN={{uuid}}"
    - '"snyk_token": "{{uuid}}"'
  nearMisses:
    - 'snyk_revision = "{{uuid}}"'

- id: snyk-access-token
  name: Snyk personal or service account access token
  starts: [snyk_uat., snyk_sat.]
  pattern: 'snyk_[us]at\.[a-z0-9]{8}\.[\w-]{20,}\.[\w-]{20,}'
  minEntropy: 4
  hosts: *hosts
  examples:
    - "snyk_uat.{{hex:8}}.{{base64url:120}}.{{base64url:86}}"
    - "snyk_sat.{{hex:8}}.{{base64url:120}}.{{base64url:86}}"
  nearMisses:
    - "snyk_uat.12345678.payload.signature"

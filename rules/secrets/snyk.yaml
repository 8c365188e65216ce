- id: snyk-token
  name: Snyk API token
  starts: [snyk]
  pattern: '(?i:snyk[\w.-]{0,24}(?:key|token))["''\] ]*[:=]+>?[ "'']*([a-f0-9]{8}(?:-[a-f0-9]{4}){3}-[a-f0-9]{12})\b'
  minEntropy: 2
  hosts: &hosts [snyk.io, "*.snyk.io", "*.snykgov.io"]
  examples:
    - "SNYK_TOKEN={{uuid}}"
    - '"snyk_token": "{{uuid}}"'
  nearMisses:
    - 'snyk_revision = "{{uuid}}"'

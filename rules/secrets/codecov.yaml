- id: codecov-token
  name: Codecov upload token
  starts: [codecov]
  pattern: '(?i:codecov[\w.-]{0,24}token){{assigned}}([a-f0-9]{8}(?:-[a-f0-9]{4}){3}-[a-f0-9]{12})\b'
  minEntropy: 2
  hosts: [codecov.io, "*.codecov.io"]
  places: [query:token, header:x-upload-token]
  examples:
    - "CODECOV_TOKEN={{uuid}}"
    - '"codecov_token": "{{uuid}}"'
  nearMisses:
    - 'codecov_revision = "{{uuid}}"'

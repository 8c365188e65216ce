- id: travis-token
  name: Travis CI token
  starts: [travis]
  pattern: '(?i:travis[\w.-]{0,24}token){{assigned}}([\w-]{22})(?:[^\w-]|$)'
  minEntropy: 2
  unless: "^(?:[a-z_-]+|[A-Z_-]+)$"
  hosts: [api.travis-ci.com]
  examples:
    - "TRAVIS_TOKEN={{base64url:22}}"
    - '"travis_token": "{{base64url:22}}"'
  nearMisses:
    - 'travis_revision = "{{base64url:22}}"'

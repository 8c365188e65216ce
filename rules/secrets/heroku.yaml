- id: heroku-token
  name: Heroku OAuth token
  starts: [HRKU-]
  pattern: 'HRKU-[\w-]{36,}'
  unless: "^HRKU-(?:[a-z_-]+|[A-Z_-]+)$"
  hosts: &hosts
    - api.heroku.com
    - api.data.heroku.com
    - api.metrics.heroku.com
    - git.heroku.com
    - kolkrabbi.heroku.com
    - particleboard.heroku.com
    - registry.heroku.com
    - telex.heroku.com
  examples:
    - "HRKU-AA{{base64url:58}}"
    - "HRKU-{{uuid}}"
  nearMisses:
    - "HRKU-put-your-own-value-here-and-keep-it-out"

- id: heroku-legacy-api-key
  name: Heroku legacy API key
  starts: [heroku]
  pattern: '(?i:heroku[\w.-]{0,24}(?:key|token)){{assigned}}([a-f0-9]{8}(?:-[a-f0-9]{4}){3}-[a-f0-9]{12})\b'
  minEntropy: 2
  hosts: *hosts
  examples:
    - "HEROKU_API_KEY={{uuid}}"
    - '"heroku_api_key": "{{uuid}}"'
  nearMisses:
    - 'heroku_revision = "{{uuid}}"'

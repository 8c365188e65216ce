- id: asana-token
  name: Asana personal access token
  starts: [asana]
  pattern: '(?i:asana[\w.-]{0,24}(?:token|pat)){{assigned}}([0-2]/(?:[0-9]+[/:]){0,2}[a-f0-9]{32})\b'
  minEntropy: 2
  hosts: [app.asana.com]
  examples:
    - "ASANA_ACCESS_TOKEN=2/{{digits:16}}/{{digits:16}}:{{hex:32}}"
    - '"asana_access_token": "2/{{digits:16}}/{{digits:16}}:{{hex:32}}"'
  nearMisses:
    - 'asana_revision = "2/{{digits:16}}/{{digits:16}}:{{hex:32}}"'

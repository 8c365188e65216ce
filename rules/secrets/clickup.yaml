- id: clickup-token
  name: ClickUp personal token
  starts: [clickup]
  pattern: '(?i:clickup[\w.-]{0,24}(?:key|token)){{assigned}}(pk_[0-9]+_[A-Z0-9]{32})\b'
  minEntropy: 2
  hosts: [api.clickup.com]
  examples:
    - "CLICKUP_API_TOKEN=pk_{{digits:8}}_{{upper:32}}"
    - '"clickup_api_token": "pk_{{digits:8}}_{{upper:32}}"'
  nearMisses:
    - 'clickup_revision = "pk_{{digits:8}}_{{upper:32}}"'

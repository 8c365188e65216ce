- id: deepinfra-api-key
  name: DeepInfra API key
  starts: [deepinfra]
  pattern: '(?i:deepinfra[\w.-]{0,24}(?:key|token)){{assigned}}([A-Za-z0-9]{32})\b'
  minEntropy: 3
  unless: "^(?:[A-Z]?[a-z]{2,})+$"
  hosts: [api.deepinfra.com]
  examples:
    - "DEEPINFRA_API_KEY={{alnum:32}}"
    - '"deepinfra_api_key": "{{alnum:32}}"'
  nearMisses:
    - 'deepinfra_revision = "{{alnum:32}}"'

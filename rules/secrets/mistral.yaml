- id: mistral-api-key
  name: Mistral API key
  starts: [mistral, codestral]
  pattern: '(?i:(?:mistral|codestral)[\w.-]{0,24}key){{assigned}}([A-Za-z0-9]{32})\b'
  minEntropy: 3
  unless: "^(?:[A-Z]?[a-z]{2,})+$"
  hosts: [api.mistral.ai, api.eu.mistral.ai, api.us.mistral.ai, codestral.mistral.ai]
  variables: [MISTRAL_*, CODESTRAL_*]
  examples:
    - "MISTRAL_API_KEY={{alnum:32}}"
    - '"mistral_api_key": "{{alnum:32}}"'
  nearMisses:
    - 'mistral_revision = "{{alnum:32}}"'

- id: sambanova-api-key
  name: SambaNova API key
  starts: [sambanova]
  pattern: '(?i:sambanova[\w.-]{0,24}key){{assigned}}([a-f0-9]{8}(?:-[a-f0-9]{4}){3}-[a-f0-9]{12})\b'
  minEntropy: 2
  hosts: [api.sambanova.ai]
  examples:
    - "SAMBANOVA_API_KEY={{uuid}}"
    - '"sambanova_api_key": "{{uuid}}"'
  nearMisses:
    - 'sambanova_revision = "{{uuid}}"'

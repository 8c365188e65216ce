- id: serper-api-key
  name: Serper API key
  starts: [serper]
  pattern: '(?i:serper[\w.-]{0,24}key){{assigned}}([a-f0-9]{40})\b'
  minEntropy: 2
  hosts: ["*.serper.dev"]
  examples:
    - "SERPER_API_KEY={{hex:40}}"
    - '"serper_api_key": "{{hex:40}}"'
  nearMisses:
    - 'serper_revision = "{{hex:40}}"'

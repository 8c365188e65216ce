- id: exa-api-key
  name: Exa API key
  starts: [exa_api]
  pattern: '(?i:exa_api[\w.-]{0,24}key){{assigned}}([a-f0-9]{8}(?:-[a-f0-9]{4}){3}-[a-f0-9]{12})\b'
  minEntropy: 2
  hosts: [api.exa.ai, mcp.exa.ai]
  places: [query:exaApiKey]
  examples:
    - "EXA_API_KEY={{uuid}}"
    - '"exa_api_key": "{{uuid}}"'
  nearMisses:
    - 'exa_api_revision = "{{uuid}}"'

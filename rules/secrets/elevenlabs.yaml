- id: elevenlabs-api-key
  name: ElevenLabs API key
  within: tokens
  pattern: '\bsk_[a-f0-9]{48}\b'
  hosts: ["*.elevenlabs.io"]
  places: [header:xi-api-key]
  examples:
    - "sk_{{hex:48}}"
  nearMisses:
    - "sk_{{hex:12}}"

- id: elevenlabs-legacy-api-key
  name: ElevenLabs legacy API key
  starts: [eleven, xi-api, xi_api]
  pattern: '(?i:(?:eleven|xi-api|xi_api)[\w.-]{0,24}key){{assigned}}([a-f0-9]{32})\b'
  minEntropy: 2
  hosts: ["*.elevenlabs.io"]
  places: [header:xi-api-key]
  variables: [ELEVENLABS_*, ELEVEN_*, XI_API_KEY]
  examples:
    - "ELEVENLABS_API_KEY={{hex:32}}"
    - '"elevenlabs_api_key": "{{hex:32}}"'
  nearMisses:
    - 'eleven_revision = "{{hex:32}}"'

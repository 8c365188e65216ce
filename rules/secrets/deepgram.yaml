- id: deepgram-api-key
  name: Deepgram API key
  starts: [deepgram]
  pattern: '(?i:deepgram[\w.-]{0,24}key){{assigned}}([a-f0-9]{40})\b'
  minEntropy: 2
  hosts: ["*.deepgram.com"]
  places: [header:sec-websocket-protocol]
  examples:
    - "DEEPGRAM_API_KEY={{hex:40}}"
    - '"deepgram_api_key": "{{hex:40}}"'
  nearMisses:
    - 'deepgram_revision = "{{hex:40}}"'

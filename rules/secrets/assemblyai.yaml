- id: assemblyai-api-key
  name: AssemblyAI API key
  starts: [assemblyai]
  pattern: '(?i:assemblyai[\w.-]{0,24}key){{assigned}}([a-f0-9]{32})\b'
  minEntropy: 2
  hosts: ["*.assemblyai.com"]
  examples:
    - "ASSEMBLYAI_API_KEY={{hex:32}}"
    - '"assemblyai_api_key": "{{hex:32}}"'
  nearMisses:
    - 'assemblyai_revision = "{{hex:32}}"'

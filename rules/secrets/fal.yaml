- id: fal-api-key
  name: fal API key
  starts: [fal_]
  pattern: '(?i:fal_[\w.-]{0,24}key){{assigned}}([a-f0-9]{8}(?:-[a-f0-9]{4}){3}-[a-f0-9]{12}:[a-f0-9]{32})\b'
  minEntropy: 2
  hosts: [fal.run, "*.fal.run", "*.fal.ai"]
  examples:
    - "FAL_KEY={{uuid}}:{{hex:32}}"
    - '"fal_key": "{{uuid}}:{{hex:32}}"'
  nearMisses:
    - 'fal__revision = "{{uuid}}:{{hex:32}}"'

- id: devin-api-key
  name: Devin API key
  starts: [cog_, apk_user_]
  pattern: '\b(?:cog_[a-z2-7]{52}\b|apk_user_[A-Za-z0-9+/]{80,}={0,2})'
  minEntropy: 3.8
  hosts: [api.devin.ai]
  examples:
    - "cog_{{[abcdefghijklmnopqrstuvwxyz234567]:52}}"
    - "apk_user_{{base64:140}}"
  nearMisses:
    - "cog_command_error"
    - "apk_user_your_key"

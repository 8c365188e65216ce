- id: xai-api-key
  name: xAI API key
  starts: [xai-]
  pattern: '\bxai-(?:token-)?[A-Za-z0-9]{60,}\b'
  unless: "^xai-(?:token-)?(?:[A-Z]?[a-z]{2,})+$"
  hosts: [api.x.ai, "*.api.x.ai", management-api.x.ai]
  examples:
    - "xai-{{alnum:80}}"
    - "xai-token-{{alnum:80}}"
  nearMisses:
    - "xai-theQuickBrownFoxJumpsOverTheLazyDogAndRunsBackHomeAgainBefor"

- id: runpod-api-key
  name: RunPod API key
  starts: [rpa_]
  pattern: '\brpa_[A-Za-z0-9]{40,56}\b'
  unless: "^rpa_(?:[A-Z]?[a-z]{2,})+$"
  hosts: ["*.runpod.io", api.runpod.ai, "tenant:*.runpod.ai"]
  places: [query:api_key]
  examples:
    - "rpa_{{alnum:46}}"
  nearMisses:
    - "rpa_theQuickBrownFoxJumpsOverTheLazyDogAndru"

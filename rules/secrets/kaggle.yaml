- id: kaggle-api-token
  name: Kaggle API token
  starts: [KGAT_]
  pattern: "KGAT_[a-f0-9]{24,}"
  hosts: [www.kaggle.com, api.kaggle.com]
  examples:
    - "KGAT_{{hex:32}}"
  nearMisses:
    - "KGAT_{{hex:8}}"

- id: kaggle-legacy-key
  name: Kaggle legacy API key
  starts: [kaggle]
  pattern: '(?i:kaggle[\w.-]{0,24}key){{assigned}}([a-f0-9]{32})\b'
  minEntropy: 2
  hosts: [www.kaggle.com, api.kaggle.com]
  examples:
    - "KAGGLE_KEY={{hex:32}}"
    - '"kaggle_key": "{{hex:32}}"'
  nearMisses:
    - 'kaggle_revision = "{{hex:32}}"'

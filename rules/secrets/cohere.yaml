- id: cohere-api-key
  name: Cohere API key
  starts: [cohere, co_api]
  pattern: '(?i:(?:cohere|co_api)[\w.-]{0,24}(?:key|token)){{assigned}}([A-Za-z0-9]{40})\b'
  minEntropy: 3
  unless: "^(?:[A-Z]?[a-z]{2,})+$"
  hosts: [api.cohere.com, api.cohere.ai]
  variables: [COHERE_*, CO_API_KEY]
  examples:
    - "COHERE_API_KEY={{alnum:40}}"
    - '"cohere_api_key": "{{alnum:40}}"'
  nearMisses:
    - 'cohere_revision = "{{alnum:40}}"'

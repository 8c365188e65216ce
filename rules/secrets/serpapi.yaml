- id: serpapi-key
  name: SerpApi key
  starts: [serpapi, serp_api]
  pattern: '(?i:(?:serpapi|serp_api)[\w.-]{0,24}key){{assigned}}([a-f0-9]{64})\b'
  minEntropy: 2
  hosts: [serpapi.com]
  places: [query:api_key]
  examples:
    - "SERPAPI_API_KEY={{hex:64}}"
    - '"serpapi_api_key": "{{hex:64}}"'
  nearMisses:
    - 'serpapi_revision = "{{hex:64}}"'

- id: algolia-admin-key
  name: Algolia admin key
  starts: [algolia]
  pattern: '(?i:algolia[\w.-]{0,24}(?:(?:admin|write)[\w-]{0,5}key)){{assigned}}([a-f0-9]{32})\b'
  minEntropy: 2
  hosts: ["*.algolia.net", "*.algolianet.com", "*.algolia.com"]
  places: [header:x-algolia-api-key, query:x-algolia-api-key]
  examples:
    - "ALGOLIA_ADMIN_API_KEY={{hex:32}}"
    - '"algolia_admin_api_key": "{{hex:32}}"'
  nearMisses:
    - "ALGOLIA_SEARCH_KEY={{hex:32}}"

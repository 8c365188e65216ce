- id: voyage-api-key
  name: Voyage AI API key
  starts: [voyage]
  pattern: '(?i:voyage[\w.-]{0,24}key){{assigned}}((?:pa|al)-[\w-]{40,})(?:[^\w-]|$)'
  minEntropy: 3
  unless: "^(?:(?:[A-Z]?[a-z]{2,}|[_-])+|[A-Z_-]+)$"
  hosts: [api.voyageai.com, ai.mongodb.com]
  examples:
    - "VOYAGE_API_KEY=pa-{{base64url:43}}"
    - "VOYAGE_API_KEY=al-{{base64url:43}}"
    - '"voyage_api_key": "pa-{{base64url:43}}"'
  nearMisses:
    - 'voyage_revision = "pa-{{base64url:43}}"'

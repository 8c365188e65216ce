- id: zendesk-api-token
  name: Zendesk API token
  starts: [zendesk]
  pattern: '(?i:zendesk[\w.-]{0,24}(?:key|token)){{assigned}}([A-Za-z0-9]{40})\b'
  minEntropy: 3
  unless: "^(?:[A-Z]?[a-z]{2,})+$"
  hosts: ["*.zendesk.com"]
  examples:
    - "ZENDESK_API_TOKEN={{alnum:40}}"
    - '"zendesk_api_token": "{{alnum:40}}"'
  nearMisses:
    - 'zendesk_revision = "{{alnum:40}}"'

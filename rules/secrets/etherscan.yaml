- id: etherscan-api-key
  name: Etherscan API key
  starts: [etherscan]
  pattern: '(?i:etherscan[\w.-]{0,24}(?:key|token)){{assigned}}([A-Z0-9]{34})\b'
  minEntropy: 2
  hosts: ["*.etherscan.io"]
  places: [query:apikey, body:apikey]
  examples:
    - "ETHERSCAN_API_KEY={{upper:34}}"
    - '"etherscan_api_key": "{{upper:34}}"'
  nearMisses:
    - 'etherscan_revision = "{{upper:34}}"'

- id: binance-api-key
  name: Binance API key or secret
  starts: [binance]
  pattern: '(?i:binance[\w.-]{0,24}(?:key|secret)){{assigned}}([A-Za-z0-9]{64})\b'
  minEntropy: 3
  unless: "^(?:[A-Z]?[a-z]{2,})+$"
  hosts: ["*.binance.com", api.binance.us]
  places: [header:x-mbx-apikey]
  examples:
    - "BINANCE_API_SECRET={{alnum:64}}"
    - '"binance_api_secret": "{{alnum:64}}"'
  nearMisses:
    - 'binance_revision = "{{alnum:64}}"'

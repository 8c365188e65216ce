- id: mollie-api-key
  name: Mollie API key
  starts: [mollie]
  pattern: '(?i:mollie[\w.-]{0,24}key){{assigned}}((?:live|test)_[A-Za-z0-9]{30,})\b'
  minEntropy: 3
  hosts: [api.mollie.com]
  examples:
    - "MOLLIE_API_KEY=live_{{alnum:30}}"
    - '"mollie_api_key": "live_{{alnum:30}}"'
  nearMisses:
    - 'mollie_revision = "live_{{alnum:30}}"'

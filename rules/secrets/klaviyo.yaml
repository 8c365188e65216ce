- id: klaviyo-private-key
  name: Klaviyo private key
  starts: [klaviyo]
  pattern: '(?i:klaviyo[\w.-]{0,24}key){{assigned}}(pk_(?:[A-Za-z0-9]{6}_)?[a-f0-9]{34})\b'
  minEntropy: 2
  hosts: [a.klaviyo.com]
  examples:
    - "KLAVIYO_API_KEY=pk_{{hex:34}}"
    - "KLAVIYO_API_KEY=pk_{{alnum:6}}_{{hex:34}}"
    - '"klaviyo_api_key": "pk_{{hex:34}}"'
  nearMisses:
    - 'klaviyo_revision = "pk_{{hex:34}}"'

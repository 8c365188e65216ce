- id: ngrok-authtoken
  name: ngrok authtoken or API key
  starts: [ngrok]
  pattern: '(?i:ngrok[\w.-]{0,24}(?:key|token)){{assigned}}([A-Za-z0-9]{24,28}_[A-Za-z0-9]{18,24})\b'
  minEntropy: 3
  hosts: [api.ngrok.com]
  examples:
    - "NGROK_AUTHTOKEN=2{{alnum:26}}_{{alnum:21}}"
    - '"ngrok_authtoken": "2{{alnum:26}}_{{alnum:21}}"'
  nearMisses:
    - 'ngrok_revision = "2{{alnum:26}}_{{alnum:21}}"'

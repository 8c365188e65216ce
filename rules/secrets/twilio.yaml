- id: twilio-api-key
  name: Twilio API key SID
  starts: [SK0, SK1, SK2, SK3, SK4, SK5, SK6, SK7, SK8, SK9, SKa, SKb, SKc, SKd, SKe, SKf]
  pattern: '\bSK[a-f0-9]{32}\b'
  hosts: ["*.twilio.com"]
  examples:
    - "SK{{hex:32}}"
  nearMisses:
    - "TASK{{hex:32}}"

- id: twilio-auth-token
  name: Twilio auth token or API secret
  starts: [twilio]
  pattern: '(?i:twilio[\w.-]{0,24}(?:token|secret)){{assigned}}([A-Za-z0-9]{32})\b'
  minEntropy: 2
  unless: "^(?:[A-Z]?[a-z]{2,})+$"
  hosts: ["*.twilio.com"]
  examples:
    - "TWILIO_AUTH_TOKEN={{hex:32}}"
    - '"twilio_auth_token": "{{hex:32}}"'
  nearMisses:
    - 'twilio_revision = "{{hex:32}}"'

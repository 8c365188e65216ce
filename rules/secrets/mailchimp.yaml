- id: mailchimp-api-key
  name: Mailchimp API key
  contains: ["-us1", "-us2", "-us3", "-us4", "-us5", "-us6", "-us7", "-us8", "-us9"]
  pattern: '\b[a-f0-9]{32}-us[0-9]{1,2}\b'
  hosts: ["*.api.mailchimp.com"]
  examples:
    - "{{hex:32}}-us21"
  nearMisses:
    - "{{hex:32}}-us-east-1"

- id: mandrill-api-key
  name: Mailchimp Transactional API key
  starts: [mandrill]
  pattern: '(?i:mandrill[\w.-]{0,24}key){{assigned}}((?:md-)?[\w-]{22})(?:[^\w-]|$)'
  minEntropy: 2
  unless: "^(?:(?:[A-Z]?[a-z]{2,}|[_-])+|[A-Z_-]+)$"
  hosts: [mandrillapp.com]
  places: [body:key]
  variables: [MAILCHIMP_*, MANDRILL_*]
  examples:
    - "MANDRILL_API_KEY={{base64url:22}}"
    - '"mandrill_api_key": "{{base64url:22}}"'
  nearMisses:
    - 'mandrill_revision = "{{base64url:22}}"'

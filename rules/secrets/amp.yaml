- id: amp-api-key
  name: Amp API key
  starts: [sgamp_]
  pattern: "sgamp_[a-z]{2,8}_[A-Z0-9]{26}_[a-f0-9]{20,}"
  hosts: [ampcode.com]
  examples:
    - "sgamp_user_{{upper:26}}_{{hex:64}}"
  nearMisses:
    - "sgamp_user_test"

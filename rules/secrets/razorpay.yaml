- id: razorpay-key-secret
  name: Razorpay key secret
  starts: [razorpay]
  pattern: '(?i:razorpay[\w.-]{0,24}secret){{assigned}}([A-Za-z0-9]{24})\b'
  minEntropy: 2
  unless: "^(?:[A-Z]?[a-z]{2,})+$"
  hosts: [api.razorpay.com]
  examples:
    - "RAZORPAY_KEY_SECRET={{alnum:24}}"
    - '"razorpay_key_secret": "{{alnum:24}}"'
  nearMisses:
    - 'razorpay_revision = "{{alnum:24}}"'

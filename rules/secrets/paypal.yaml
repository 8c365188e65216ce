- id: braintree-access-token
  name: Braintree access token
  starts: ["access_token$"]
  pattern: 'access_token\$(?:production|sandbox)\$[a-z0-9]{16}\$[a-f0-9]{32}'
  hosts: ["*.braintreegateway.com", "*.braintree-api.com"]
  examples:
    - "access_token$production${{lower:16}}${{hex:32}}"
  nearMisses:
    - "access_token$production$id"

- id: paypal-client-secret
  name: PayPal client secret
  starts: [paypal]
  pattern: '(?i:paypal[\w.-]{0,24}secret){{assigned}}([\w-]{80})(?:[^\w-]|$)'
  minEntropy: 3
  unless: "^(?:(?:[A-Z]?[a-z]{2,}|[_-])+|[A-Z_-]+)$"
  hosts: ["*.paypal.com"]
  examples:
    - "PAYPAL_CLIENT_SECRET={{base64url:80}}"
    - '"paypal_client_secret": "{{base64url:80}}"'
  nearMisses:
    - 'paypal_revision = "{{base64url:80}}"'

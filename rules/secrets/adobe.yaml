- id: adobe-client-secret
  name: Adobe client secret
  starts: [p8e-]
  pattern: '\bp8e-[\w-]{32,}'
  minEntropy: 3.5
  unless: "^p8e-(?:[A-Z]?[a-z]{2,}|[A-Z]*[_-])+$"
  hosts: [ims-na1.adobelogin.com]
  places: [body:client_secret]
  endpoints: '^[^/]+/ims/(?:token(?:/v\d)?|exchange/jwt|revoke)/?$'
  examples:
    - "p8e-{{base64url:32}}"
  nearMisses:
    - "p8e-theQuickBrownFoxJumpsOverTheLazy"

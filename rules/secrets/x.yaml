- id: x-bearer-token
  name: X (Twitter) bearer token
  starts: [twitter, x_bearer]
  pattern: '(?i:(?:twitter|x_bearer)[\w.-]{0,24}token){{assigned}}(A{20}[A-Za-z0-9%+/=]{60,})'
  minEntropy: 3
  hosts: [api.x.com, api.twitter.com]
  examples:
    - "TWITTER_BEARER_TOKEN={{[A]:21}}{{alnum:90}}"
    - '"twitter_bearer_token": "{{[A]:21}}{{alnum:90}}"'
  nearMisses:
    - 'twitter_revision = "{{[A]:21}}{{alnum:90}}"'

- id: x-api-secret
  name: X (Twitter) API or token secret
  starts: [twitter]
  pattern: '(?i:twitter[\w.-]{0,24}secret){{assigned}}([A-Za-z0-9]{45,50})\b'
  minEntropy: 3
  unless: "^(?:[A-Z]?[a-z]{2,})+$"
  hosts: [api.x.com, api.twitter.com]
  examples:
    - "TWITTER_API_SECRET={{alnum:50}}"
    - '"twitter_api_secret": "{{alnum:50}}"'
  nearMisses:
    - 'twitter_revision = "{{alnum:50}}"'

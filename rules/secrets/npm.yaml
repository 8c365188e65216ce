- id: npm-token
  name: npm access token
  starts: [npm_, npms_]
  pattern: "npms?_[A-Za-z0-9]{27,}"
  unless: "^npms?_(?:[A-Z]?[a-z]{2,})+$"
  hosts: &hosts ["registry:npm", registry.yarnpkg.com]
  examples:
    - "npm_{{alnum:36}}"
    - "npms_{{alnum:48}}"
  nearMisses:
    - "npm_{{alnum:8}}"
    - "npms_theQuickBrownFoxJumpsOverTheLazyDog"

- id: npm-legacy-token
  name: npm legacy access token
  starts: [_authToken]
  pattern: '_authToken{{assigned}}([a-f0-9]{8}(?:-[a-f0-9]{4}){3}-[a-f0-9]{12})\b'
  hosts: *hosts
  examples:
    - "//registry.example/:_authToken={{uuid}}"
  nearMisses:
    - "//registry.example/:_authToken=${NPM_TOKEN}"

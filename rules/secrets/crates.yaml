- id: crates-io-token
  name: crates.io API token
  starts: [cio]
  pattern: '\bcio(?:_tp_)?[A-Za-z0-9]{32}\b'
  minEntropy: 3.8
  unless: "^cio(?:_tp_)?(?:[A-Z]?[a-z]{2,})+$"
  unlessAfter: '/$|.[+-]$|[A-Za-z0-9+/]{60}\r?\n\+?$'
  hosts: [crates.io]
  variables: [CRATES_*, CARGO_REGISTRY_TOKEN]
  examples:
    - "cio{{alnum:32}}"
    - "cio_tp_{{alnum:32}}"
    - "@@ -1 +1 @@\n+cio{{alnum:32}}"
  nearMisses:
    - "ciotheQuickBrownFoxJumpsOverTheLazy"

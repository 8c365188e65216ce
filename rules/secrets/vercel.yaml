- id: vercel-token
  name: Vercel access token
  starts: [vcp_, vci_, vca_]
  pattern: '\b(?:vcp|vci|vca)_[A-Za-z0-9]{24,}\b'
  unless: "^(?:vcp|vci|vca)_(?:[A-Z]?[a-z]{2,})+$"
  hosts: [api.vercel.com, vercel.com]
  examples:
    - "vcp_{{alnum:56}}"
    - "vca_{{alnum:56}}"
  nearMisses:
    - "vcp_theQuickBrownFoxJumpsOve"
  source: https://vercel.com/changelog/new-token-formats-and-secret-scanning

- id: vercel-refresh-token
  name: Vercel app refresh token
  starts: [vcr_]
  pattern: '\bvcr_[A-Za-z0-9]{40,}\b'
  unless: "^vcr_(?:[A-Z]?[a-z]{2,})+$"
  hosts: [api.vercel.com, vercel.com]
  places: [body:refresh_token]
  examples:
    - "vcr_{{alnum:56}}"
  nearMisses:
    - "vcr_theQuickBrownFoxJumpsOverTheLazyDogAndru"
  source: https://vercel.com/changelog/new-token-formats-and-secret-scanning

- id: vercel-api-key
  name: Vercel API key
  starts: [vck_]
  pattern: '\bvck_[A-Za-z0-9]{24,}\b'
  unless: "^vck_(?:[A-Z]?[a-z]{2,})+$"
  hosts: [ai-gateway.vercel.sh, api.vercel.com]
  examples:
    - "vck_{{alnum:56}}"
  nearMisses:
    - "vck_theQuickBrownFoxJumpsOve"
  source: https://vercel.com/changelog/new-token-formats-and-secret-scanning

- id: vercel-blob-token
  name: Vercel Blob token
  starts: [vercel_blob_rw_]
  pattern: "vercel_blob_rw_[A-Za-z0-9]{12,}_[A-Za-z0-9]{22,}"
  hosts: [blob.vercel-storage.com, "*.private.blob.vercel-storage.com", vercel.com]
  examples:
    - "vercel_blob_rw_{{alnum:16}}_{{alnum:30}}"
  nearMisses:
    - "vercel_blob_rw_token"

- id: vercel-legacy-token
  name: Vercel token without a prefix
  starts: [vercel]
  pattern: '(?i:vercel[\w.-]{0,24}token){{assigned}}([A-Za-z0-9]{24})\b'
  minEntropy: 2
  unless: "^(?:[A-Z]?[a-z]{2,})+$"
  hosts: [api.vercel.com, vercel.com]
  examples:
    - "VERCEL_TOKEN={{alnum:24}}"
    - '"vercel_token": "{{alnum:24}}"'
  nearMisses:
    - 'vercel_revision = "{{alnum:24}}"'

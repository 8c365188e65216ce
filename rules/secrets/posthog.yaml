- id: posthog-personal-key
  name: PostHog personal or secret API key
  starts: [phx_, phs_]
  pattern: '\bph[xs]_[A-Za-z0-9]{40,52}\b'
  unless: "^ph[xs]_(?:[A-Z]?[a-z]{2,})+$"
  hosts: ["*.posthog.com"]
  examples:
    - "phx_{{alnum:47}}"
    - "phs_{{base58:48}}"
  nearMisses:
    - "phc_{{alnum:43}}"

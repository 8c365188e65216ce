- id: hetzner-api-token
  name: Hetzner Cloud API token
  starts: [hcloud, hetzner]
  pattern: '(?i:(?:hcloud|hetzner)[\w.-]{0,24}(?:key|token)){{assigned}}([A-Za-z0-9]{64})\b'
  minEntropy: 3
  unless: "^(?:[A-Z]?[a-z]{2,})+$"
  hosts: [api.hetzner.cloud, api.hetzner.com]
  variables: [HETZNER_*, HCLOUD_*]
  examples:
    - "HCLOUD_TOKEN={{alnum:64}}"
    - '"hcloud_token": "{{alnum:64}}"'
  nearMisses:
    - 'hcloud_revision = "{{alnum:64}}"'

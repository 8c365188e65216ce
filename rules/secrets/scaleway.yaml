- id: scaleway-secret-key
  name: Scaleway secret key
  starts: [scw_secret, scaleway]
  pattern: '(?i:(?:scw_secret|scaleway)[\w.-]{0,24}(?:key|token)){{assigned}}([a-f0-9]{8}(?:-[a-f0-9]{4}){3}-[a-f0-9]{12})\b'
  minEntropy: 2
  # Not all of scw.cloud: customers' own servers have names there.
  hosts: [api.scaleway.com, api.scaleway.ai, rg.fr-par.scw.cloud, rg.nl-ams.scw.cloud, rg.pl-waw.scw.cloud]
  variables: [SCALEWAY_*, SCW_*]
  examples:
    - "SCW_SECRET_KEY={{uuid}}"
    - '"scw_secret_key": "{{uuid}}"'
  nearMisses:
    - 'scw_secret_revision = "{{uuid}}"'

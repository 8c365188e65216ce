- id: digitalocean-pat
  name: DigitalOcean personal access token
  starts: [dop_v1_]
  pattern: "dop_v1_[A-Za-z0-9]{48,}"
  hosts: [api.digitalocean.com, registry.digitalocean.com, inference.do-ai.run]
  variables: [DIGITALOCEAN_*, DO_API_TOKEN, DO_AUTH_TOKEN]
  examples:
    - "dop_v1_{{hex:64}}"
  nearMisses:
    - "dop_v1_{{hex:8}}"

- id: digitalocean-oauth-token
  name: DigitalOcean OAuth token
  starts: [doo_v1_]
  pattern: "doo_v1_[a-f0-9]{48,}"
  hosts: [api.digitalocean.com, registry.digitalocean.com, inference.do-ai.run]
  examples:
    - "doo_v1_{{hex:64}}"
  nearMisses:
    - "doo_v1_{{hex:8}}"

- id: digitalocean-refresh-token
  name: DigitalOcean refresh token
  starts: [dor_v1_]
  pattern: "dor_v1_[a-f0-9]{48,}"
  hosts: [cloud.digitalocean.com]
  places: [body:refresh_token, query:refresh_token]
  examples:
    - "dor_v1_{{hex:64}}"
  nearMisses:
    - "dor_v1_{{hex:8}}"

- id: sourcegraph-token
  name: Sourcegraph access token
  starts: [sgp_, sgph_]
  pattern: "sgph?_(?:[A-Za-z0-9]+_)?[a-f0-9]{30,}"
  hosts: [sourcegraph.com, "*.sourcegraph.com"]
  examples:
    - "sgp_{{hex:16}}_{{hex:40}}"
    - "sgp_{{hex:40}}"
    - "sgph_local_{{hex:40}}"
  nearMisses:
    - "sgp_{{hex:16}}"

- id: linode-api-token
  name: Linode API token
  starts: [linode]
  pattern: '(?i:linode[\w.-]{0,24}(?:key|token)){{assigned}}([a-f0-9]{64})\b'
  minEntropy: 2
  hosts: [api.linode.com]
  examples:
    - "LINODE_TOKEN={{hex:64}}"
    - '"linode_token": "{{hex:64}}"'
  nearMisses:
    - 'linode_revision = "{{hex:64}}"'

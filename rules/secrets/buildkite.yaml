- id: buildkite-api-token
  name: Buildkite API access token
  starts: [bkua_]
  pattern: 'bkua_[\w.-]{30,}'
  unless: "^bkua_(?:[a-z_-]+|[A-Z_-]+)$"
  hosts: [api.buildkite.com, graphql.buildkite.com, mcp.buildkite.com, packages.buildkite.com]
  examples:
    - "bkua_{{hex:40}}"
  nearMisses:
    - "bkua_{{hex:8}}"
  source: https://buildkite.com/docs/platform/security/tokens

- id: buildkite-agent-token
  name: Buildkite agent token
  starts: [bkaa_, bkaj_, bkar_, bkct_]
  pattern: '(?:bkaa|bkaj|bkar|bkct)_[\w.-]{40,}'
  unless: "^bk[a-z]{2}_(?:[a-z_-]+|[A-Z_-]+)$"
  hosts: [agent.buildkite.com, agent-edge.buildkite.com]
  examples:
    - "bkaa_{{alnum:75}}"
    - "bkct_{{alnum:75}}"
  nearMisses:
    - "bkaa_{{alnum:8}}"
  source: https://buildkite.com/docs/platform/security/tokens

- id: buildkite-registry-token
  name: Buildkite package registry token
  starts: [bkpt_]
  pattern: '\bbkpt_[\w.-]{100,}'
  minEntropy: 4.5
  hosts: [packages.buildkite.com]
  examples:
    - "bkpt_{{base64url:199}}"
  nearMisses:
    - "bkpt_instruction_address"
  source: https://buildkite.com/docs/platform/security/tokens

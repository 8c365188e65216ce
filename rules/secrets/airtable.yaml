- id: airtable-token
  name: Airtable personal access token
  within: tokens
  pattern: '\bpat[A-Za-z0-9]{14}\.[a-f0-9]{48,}'
  hosts: [api.airtable.com, content.airtable.com, mcp.airtable.com]
  examples:
    - "pat{{alnum:14}}.{{hex:64}}"
  nearMisses:
    - "pathToTheManifest.{{hex:8}}"

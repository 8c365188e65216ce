- id: firecrawl-api-key
  name: Firecrawl API key
  starts: [fc-]
  pattern: '\bfc-[a-f0-9]{32}\b'
  unlessAfter: ".[.-]$"
  hosts: [api.firecrawl.dev, mcp.firecrawl.dev]
  places: [path, header:x-firecrawl-api-key]
  examples:
    - "fc-{{hex:32}}"
    - "@@ -1 +1 @@\n-fc-{{hex:32}}"
  nearMisses:
    - "fc-{{hex:12}}"

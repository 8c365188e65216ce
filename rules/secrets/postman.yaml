- id: postman-api-key
  name: Postman API key
  starts: [PMAK-]
  pattern: "PMAK-[a-f0-9]{24}-[a-f0-9]{20,}"
  hosts: [api.getpostman.com, api.postman.com, api.eu.postman.com, mcp.postman.com, mcp.eu.postman.com]
  examples:
    - "PMAK-{{hex:24}}-{{hex:34}}"
  nearMisses:
    - "PMAK-your-key"

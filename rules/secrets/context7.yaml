- id: context7-api-key
  name: Context7 API key
  starts: [ctx7sk-]
  pattern: "ctx7sk-[a-f0-9]{8}(?:-[a-f0-9]{4}){3}-[a-f0-9]{12}"
  hosts: [context7.com, mcp.context7.com]
  places: [header:context7_api_key, header:context7-api-key, header:x_api_key]
  examples:
    - "ctx7sk-{{uuid}}"
  nearMisses:
    - "ctx7sk-{{hex:8}}"

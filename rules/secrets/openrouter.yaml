- id: openrouter-api-key
  name: OpenRouter API key
  starts: [sk-or-v1-]
  pattern: "sk-or-v1-[A-Za-z0-9]{48,}"
  hosts: [openrouter.ai, eu.openrouter.ai, us.openrouter.ai]
  examples:
    - "sk-or-v1-{{hex:64}}"
  nearMisses:
    - "sk-or-v1-{{hex:8}}"

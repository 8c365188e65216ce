- id: perplexity-api-key
  name: Perplexity API key
  starts: [pplx-]
  pattern: "pplx-[A-Za-z0-9]{36,}"
  hosts: [api.perplexity.ai]
  variables: [PERPLEXITY_*, PPLX_API_KEY]
  examples:
    - "pplx-{{alnum:48}}"
  nearMisses:
    - "pplx-{{alnum:8}}"

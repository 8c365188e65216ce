- id: huggingface-token
  name: Hugging Face access token
  starts: [hf_]
  pattern: '\bhf_[A-Za-z0-9]{30,40}\b'
  unless: "^hf_(?:[A-Z]?[a-z]{3,})+$"
  hosts: &hosts [huggingface.co, "*.huggingface.co", hf.co, "*.hf.co", "tenant:*.endpoints.huggingface.cloud"]
  variables: [HUGGINGFACE_*, HF_*, HUGGINGFACEHUB_API_TOKEN, HUGGING_FACE_HUB_TOKEN]
  examples:
    - "hf_{{alpha:34}}"
    - "hf_{{alnum:34}}"
  nearMisses:
    - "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"

- id: huggingface-org-token
  name: Hugging Face organization token
  starts: [api_org_]
  pattern: '\bapi_org_[A-Za-z0-9]{34}\b'
  unless: "^api_org_(?:[A-Z]?[a-z]{2,})+$"
  hosts: *hosts
  examples:
    - "api_org_{{alnum:34}}"
  nearMisses:
    - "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"

- id: huggingface-oauth-token
  name: Hugging Face OAuth access token
  starts: [hf_oauth_]
  pattern: 'hf_oauth_(?:eyJ[\w-]{10,}\.[\w-]{10,}\.[\w-]{20,}|[A-Za-z0-9]{30,})'
  unless: "^hf_oauth_(?:[A-Z]?[a-z]{2,})+$"
  hosts: *hosts
  followRefresh: true
  examples:
    - "hf_oauth_eyJhbGciOiJFZERTQSJ9{{}}.eyJzdWIiOiI{{base64url:120}}.{{base64url:86}}"
    - "hf_oauth_{{alpha:34}}"
  nearMisses:
    - "hf_oauth_expiration_minutes: 480"
    - "hf_oauth_authorizedOrganizationNamesForSpace"

- id: huggingface-refresh-token
  name: Hugging Face OAuth refresh token
  starts: [hf_oauth__refresh_]
  pattern: "hf_oauth__refresh_[A-Za-z0-9]{30,}"
  hosts: [huggingface.co]
  places: [body:refresh_token]
  endpoints: '^huggingface\.co/oauth/\w+$'
  followRefresh: true
  examples:
    - "hf_oauth__refresh_{{alpha:34}}"
  nearMisses:
    - "hf_oauth__refresh_token"

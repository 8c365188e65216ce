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

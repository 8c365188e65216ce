- id: langsmith-api-key
  name: LangSmith API key
  starts: [lsv2_]
  pattern: "lsv2_(?:pt|sk)_[A-Za-z0-9]{28,}(?:_[A-Za-z0-9]+)?"
  hosts: [api.smith.langchain.com, "*.api.smith.langchain.com"]
  variables: [LANGSMITH_*, LANGCHAIN_API_KEY]
  examples:
    - "lsv2_pt_{{hex:32}}_{{hex:10}}"
    - "lsv2_sk_{{hex:32}}_{{hex:10}}"
  nearMisses:
    - "lsv2_pt_your_key"

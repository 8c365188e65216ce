- id: circleci-token
  name: CircleCI API token
  starts: [CCIPAT_, CCIPRJ_]
  pattern: "CCI(?:PAT|PRJ)_[A-Za-z0-9]{18,24}_[A-Za-z0-9]{24,}"
  sample: '^CCIPAT_ULUhR6rJLxYb\w{51}$'
  hosts: [circleci.com, "*.circleci.com"]
  places: [header:circle-token, query:circle-token]
  variables: [CIRCLECI_*, CIRCLE_TOKEN]
  examples:
    - "CCIPAT_{{base58:22}}_{{hex:40}}"
  nearMisses:
    - "CCIPAT_your_token"

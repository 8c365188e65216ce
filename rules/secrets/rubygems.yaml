- id: rubygems-api-key
  name: RubyGems API key
  starts: [rubygems_]
  pattern: "rubygems_[a-f0-9]{36,}"
  hosts: [rubygems.org]
  variables: [RUBYGEMS_*, GEM_HOST_API_KEY]
  examples:
    - "rubygems_{{hex:48}}"
  nearMisses:
    - "rubygems_{{hex:8}}"

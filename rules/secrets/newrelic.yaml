- id: newrelic-user-key
  name: New Relic user key
  starts: [NRAK-]
  pattern: "NRAK-[A-Z0-9]{21,}"
  hosts: ["*.newrelic.com", "*.nr-data.net"]
  variables: [NEWRELIC_*, NEW_RELIC_API_KEY]
  examples:
    - "NRAK-{{upper:27}}"
  nearMisses:
    - "NRAK-{{upper:8}}"

- id: newrelic-insights-key
  name: New Relic Insights key
  starts: [NRII-, NRIQ-]
  pattern: '(?:NRII|NRIQ)-[\w-]{24,}'
  unless: "^(?:NRII|NRIQ)-(?:[a-z_-]+|[A-Z_-]+)$"
  hosts: ["*.newrelic.com", "*.nr-data.net"]
  places: [header:x-insert-key, header:x-query-key]
  examples:
    - "NRII-{{base64url:32}}"
    - "NRIQ-{{base64url:32}}"
  nearMisses:
    - "NRII-put-your-own-value-here-and"

- id: newrelic-license-key
  name: New Relic license key
  contains: [NRAL]
  pattern: '\b[A-Za-z0-9]{36}NRAL\b'
  minEntropy: 2.5
  hosts: ["*.newrelic.com", "*.nr-data.net"]
  places: [header:x-license-key, query:license_key]
  variables: [NEWRELIC_*, NEW_RELIC_LICENSE_KEY]
  examples:
    - "{{hex:32}}FFFF{{}}NRAL"
  nearMisses:
    - "GENRAL"

- id: pagerduty-api-key
  name: PagerDuty API key
  starts: [pagerduty]
  pattern: '(?i:pagerduty[\w.-]{0,24}(?:key|token)){{assigned}}([uy][+_][\w+-]{18})(?:[^\w+-]|$)'
  minEntropy: 2
  hosts: [api.pagerduty.com, api.eu.pagerduty.com]
  variables: [PAGERDUTY_*, PD_API_KEY]
  examples:
    - "PAGERDUTY_API_KEY=u+{{alnum:18}}"
    - '"pagerduty_api_key": "u+{{alnum:18}}"'
  nearMisses:
    - 'pagerduty_revision = "u+{{alnum:18}}"'

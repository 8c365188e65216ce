- id: datadog-api-key
  name: Datadog API key
  starts: [datadog, dd_api, dd-api]
  pattern: '(?i:(?:datadog|dd_api|dd-api)[\w.-]{0,24}key){{assigned}}([a-f0-9]{32})\b'
  minEntropy: 2
  hosts: &hosts ["*.datadoghq.com", "*.datadoghq.eu", "*.ddog-gov.com"]
  places: [header:dd-api-key, query:api_key]
  variables: [DATADOG_*, DD_*]
  examples:
    - "DD_API_KEY={{hex:32}}"
    - '"dd_api_key": "{{hex:32}}"'
  nearMisses:
    - 'datadog_revision = "{{hex:32}}"'

- id: datadog-application-key
  name: Datadog application key
  starts: [datadog, dd_app, dd-app]
  pattern: '(?i:(?:datadog|dd_app|dd-app)[\w.-]{0,24}key){{assigned}}([a-f0-9]{40})\b'
  minEntropy: 2
  hosts: *hosts
  places: [header:dd-application-key, query:application_key]
  variables: [DATADOG_*, DD_*]
  examples:
    - "DD_APP_KEY={{hex:40}}"
    - '"dd_app_key": "{{hex:40}}"'
  nearMisses:
    - 'datadog_revision = "{{hex:40}}"'

- id: datadog-access-token
  name: Datadog access token or prefixed application key
  starts: [ddpat_, ddsat_, ddapp_]
  pattern: '(?:ddpat|ddsat|ddapp)_\w{26,}'
  unless: "^dd[a-z]{3}_(?:[a-z_-]+|[A-Z_-]+)$"
  hosts: *hosts
  places: [header:dd-application-key]
  examples:
    - "ddpat_{{alnum:34}}"
    - "ddapp_{{alnum:34}}"
  nearMisses:
    - "ddpat_{{alnum:8}}"
  source: https://docs.datadoghq.com/account_management/personal-access-tokens

- id: launchdarkly-key
  name: LaunchDarkly access token or SDK key
  starts: [launchdarkly, ld_sdk, ld_api, ld_access]
  pattern: '(?i:(?:launchdarkly|ld_sdk|ld_api|ld_access)[\w.-]{0,24}(?:key|token)){{assigned}}((?:api|sdk)-[a-f0-9]{8}(?:-[a-f0-9]{4}){3}-[a-f0-9]{12})\b'
  minEntropy: 2
  hosts: ["*.launchdarkly.com"]
  variables: [LAUNCHDARKLY_*, LD_SDK_KEY, LD_API_KEY, LD_ACCESS_TOKEN]
  examples:
    - "LAUNCHDARKLY_SDK_KEY=sdk-{{uuid}}"
    - '"launchdarkly_sdk_key": "sdk-{{uuid}}"'
  nearMisses:
    - 'launchdarkly_revision = "sdk-{{uuid}}"'

- id: alibaba-access-key-id
  name: Alibaba Cloud access key ID
  starts: [LTAI]
  pattern: '\bLTAI[A-Za-z0-9]{12,26}\b'
  unless: "^LTAI(?:[A-Z]+|(?:[A-Z]?[a-z]{2,})+)$"
  hosts: ["*.aliyuncs.com"]
  places: [query:AccessKeyId, query:OSSAccessKeyId]
  examples:
    - "LTAI5t{{alnum:18}}"
  nearMisses:
    - "LTAItheQuickBrow"

- id: alibaba-access-key-secret
  name: Alibaba Cloud access key secret
  starts: [alibaba, aliyun, alicloud]
  pattern: '(?i:(?:alibaba|aliyun|alicloud)[\w.-]{0,24}secret(?:_key)?){{assigned}}([A-Za-z0-9]{30})\b'
  minEntropy: 3
  unless: "^(?:[A-Z]?[a-z]{2,})+$"
  examples:
    - "ALIBABA_CLOUD_ACCESS_KEY_SECRET={{alnum:30}}"
    - '"alibaba_cloud_access_key_secret": "{{alnum:30}}"'
  nearMisses:
    - 'alibaba_revision = "{{alnum:30}}"'

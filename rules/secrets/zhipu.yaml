- id: zhipu-api-key
  name: Z.ai or Zhipu API key
  starts: [zhipu, zai_, bigmodel]
  pattern: '(?i:(?:zhipu|zai_|bigmodel)[\w.-]{0,24}key){{assigned}}([a-f0-9]{32}\.[A-Za-z0-9]{16})\b'
  minEntropy: 3
  hosts: [api.z.ai, open.bigmodel.cn]
  variables: [ZHIPU_*, ZHIPUAI_*, ZAI_*, Z_AI_API_KEY, BIGMODEL_*, GLM_API_KEY]
  examples:
    - "ZHIPUAI_API_KEY={{hex:32}}.{{alnum:16}}"
    - '"zhipuai_api_key": "{{hex:32}}.{{alnum:16}}"'
  nearMisses:
    - 'zhipu_revision = "{{hex:32}}.{{alnum:16}}"'

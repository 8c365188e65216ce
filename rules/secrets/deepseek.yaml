# The two issuers use the same format, so one rule serves both.
- id: deepseek-api-key
  name: DeepSeek or Alibaba Model Studio API key
  starts: [sk-]
  pattern: '\bsk-[a-f0-9]{32}\b'
  hosts:
    - api.deepseek.com
    - dashscope.aliyuncs.com
    - dashscope-intl.aliyuncs.com
    - dashscope-us.aliyuncs.com
    - "*.maas.aliyuncs.com"
  examples:
    - "sk-{{hex:32}}"
  nearMisses:
    - "sk-{{hex:12}}"

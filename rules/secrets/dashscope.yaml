# Keys without a kind in their prefix look like DeepSeek's: see deepseek.yaml.
- id: dashscope-api-key
  name: Alibaba Model Studio workspace or plan API key
  starts: [sk-ws-, sk-sp-]
  pattern: '\bsk-(?:ws|sp)-[\w.-]{31,}[\w-]'
  minEntropy: 3
  unless: "^sk-(?:ws|sp)-(?:[a-z_.-]+|[A-Z_.-]+)$"
  hosts:
    - dashscope.aliyuncs.com
    - dashscope-intl.aliyuncs.com
    - dashscope-us.aliyuncs.com
    - "*.dashscope.aliyuncs.com"
    - "*.maas.aliyuncs.com"
  examples:
    - "sk-sp-{{hex:32}}"
    - "sk-ws-H.{{upper:7}}.{{alnum:4}}.{{base64url:96}}"
  nearMisses:
    - "sk-sp-put-your-own-value-here-and-keep-it-safe"
    - "task-ws-{{hex:32}}"

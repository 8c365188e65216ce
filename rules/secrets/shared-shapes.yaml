# Several issuers use this shape and nothing tells their keys apart. OpenAI's marked keys have a rule of their own,
# so that they do not pass at these other hosts.
- id: sk-api-key
  name: API key of OpenAI, Moonshot, OpenCode, SiliconFlow or Stability
  starts: [sk-]
  pattern: '\bsk-[A-Za-z0-9]{40,64}\b'
  unless: T3BlbkFJ
  hosts:
    - api.openai.com
    - "*.api.openai.com"
    - chatgpt.com
    - api.moonshot.ai
    - api.moonshot.cn
    - opencode.ai
    - api.siliconflow.com
    - api.siliconflow.cn
    - api.stability.ai
  places: [header:sec-websocket-protocol]
  examples:
    - "sk-{{alnum:48}}"
    - "sk-{{alnum:64}}"
  nearMisses:
    - "task-{{alnum:48}}"
    - "sk-{{alnum:20}}T3Blbk{{}}FJ{{alnum:20}}"

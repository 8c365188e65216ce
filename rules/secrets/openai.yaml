# Project, service account and user keys; the last branch is the older keys, which name no kind.
- id: openai-api-key
  name: OpenAI API key
  contains: [sk-proj-, sk-svcacct-, sk-service-, sk-None-, T3BlbkFJ]
  pattern: 'sk-(?:proj|svcacct|service|None)-[\w-]{36,}|sk-[\w-]{16,80}T3BlbkFJ[\w-]{10,}'
  unless: "^sk-(?:admin-|(?:[a-z]+|None)-(?:[a-z_-]+|[A-Z_-]+)$)"
  hosts: [api.openai.com, "*.api.openai.com", chatgpt.com]
  places: [header:sec-websocket-protocol]
  variables: [OPENAI_*, CODEX_*]
  examples:
    - "sk-proj-{{base64url:156}}"
    - "sk-{{alnum:20}}T3Blbk{{}}FJ{{alnum:20}}"
  nearMisses:
    - "sk-proj-put-your-own-value-here-and-keep-it-safe"
    - "task-{{alnum:48}}"

- id: openai-admin-key
  name: OpenAI admin key
  starts: [sk-admin-]
  pattern: 'sk-admin-[\w-]{36,}'
  unless: "^sk-admin-(?:[a-z_-]+|[A-Z_-]+)$"
  hosts: [api.openai.com]
  examples:
    - "sk-admin-{{base64url:124}}"
  nearMisses:
    - "sk-admin-put-your-own-value-here-and-keep-it-out"

- id: openai-refresh-token
  name: OpenAI refresh token
  starts: [rt_, rt.1.]
  pattern: '\brt(?:_|\.1\.)[\w-]{40,}(?:\.[\w-]{20,})?'
  minEntropy: 4.2
  unless: "^rt_(?:[a-z0-9_.-]+|[A-Z0-9_.-]+|(?:[A-Z]?[a-z]{2,}|_)+|_?ZN[0-9].*|[0-9]{12}_.*)$"
  unlessAfter: "[A-Za-z0-9]{8}-$"
  hosts: [auth.openai.com]
  places: [body:refresh_token, body:token]
  variables: [OPENAI_*, CODEX_*]
  examples:
    - "rt_{{base64url:43}}.{{base64url:43}}"
    - "rt.1.AA{{base64url:120}}"
  nearMisses:
    - "rt_sigprocmask_returns_the_old_mask_when_the_new_is_null"
    - "rt_ZN4core3ptr13drop_in_place17h{{hex:16}}E"
    - "chart.1.{{base64url:60}}"
    - "rt.1.put-your-own-value-here-and-keep-it-out-of-sight"

- id: deepl-api-key
  name: DeepL API key
  starts: [deepl_, deepl-, deeplapi]
  pattern: '(?i:(?:deepl_|deepl-|deeplapi)[\w.-]{0,24}key){{assigned}}([a-f0-9]{8}(?:-[a-f0-9]{4}){3}-[a-f0-9]{12}(?::fx)?)\b'
  minEntropy: 2
  hosts: [api.deepl.com, api-free.deepl.com]
  places: [body:auth_key, query:auth_key]
  examples:
    - "DEEPL_AUTH_KEY={{uuid}}"
    - '"deepl_auth_key": "{{uuid}}"'
  nearMisses:
    - 'deepl__revision = "{{uuid}}"'

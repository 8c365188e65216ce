- id: cursor-api-key
  name: Cursor API key
  starts: [crsr_]
  pattern: "crsr_[A-Za-z0-9]{40,}"
  hosts: [api.cursor.com, "*.cursor.sh"]
  examples:
    - "crsr_{{hex:64}}"
  nearMisses:
    - "crsr_{{hex:8}}"

- id: cursor-legacy-api-key
  name: Cursor legacy API key
  starts: [cursor_api, cursor-api, cursorapi]
  pattern: '(?i:cursor[_-]?api[_-]?key){{assigned}}(key_[a-f0-9]{64})\b'
  hosts: [api.cursor.com, "*.cursor.sh"]
  examples:
    - "CURSOR_API_KEY=key_{{hex:64}}"
  nearMisses:
    - "cache_key_{{hex:64}}"

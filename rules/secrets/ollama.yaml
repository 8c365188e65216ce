- id: ollama-api-key
  name: Ollama API key
  starts: [ollama_api, ollama-api, ollamaapi]
  pattern: '(?i:ollama[_-]?api[_-]?key){{assigned}}([a-f0-9]{32}\.[\w-]{24})(?:[^\w-]|$)'
  minEntropy: 3
  hosts: [ollama.com]
  examples:
    - "OLLAMA_API_KEY={{hex:32}}.{{base64url:24}}"
  nearMisses:
    - "OLLAMA_API_KEY=ollama"

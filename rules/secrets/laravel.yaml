- id: laravel-app-key
  name: Laravel application key
  starts: [APP_KEY]
  pattern: "APP_KEY{{assigned}}(base64:[A-Za-z0-9+/]{43}=)"
  examples:
    - "APP_KEY=base64:{{base64:43}}="
  nearMisses:
    - "APP_KEY="

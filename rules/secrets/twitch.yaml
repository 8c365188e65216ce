- id: twitch-secret
  name: Twitch client secret or token
  starts: [twitch]
  pattern: '(?i:twitch[\w.-]{0,24}(?:secret|token)){{assigned}}([a-z0-9]{30})\b'
  minEntropy: 2
  hosts: [id.twitch.tv, api.twitch.tv]
  places: [body:client_secret, query:client_secret]
  examples:
    - "TWITCH_CLIENT_SECRET={{lower:30}}"
    - '"twitch_client_secret": "{{lower:30}}"'
  nearMisses:
    - 'twitch_revision = "{{lower:30}}"'

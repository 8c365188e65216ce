- id: spotify-client-secret
  name: Spotify client secret
  starts: [spotify, spotipy]
  pattern: '(?i:(?:spotify|spotipy)[\w.-]{0,24}secret){{assigned}}([a-f0-9]{32})\b'
  minEntropy: 2
  hosts: [accounts.spotify.com]
  places: [body:client_secret]
  examples:
    - "SPOTIFY_CLIENT_SECRET={{hex:32}}"
    - '"spotify_client_secret": "{{hex:32}}"'
  nearMisses:
    - 'spotify_revision = "{{hex:32}}"'

- id: meta-access-token
  name: Meta access token
  starts: [EAA]
  pattern: '\b(EAA[A-Za-z0-9]{100,})(?:[^\w+/=-]|$)'
  minEntropy: 4.8
  unless: "AAAA.*AAAA"
  unlessAfter: "/$|.[+-]$"
  hosts: [graph.facebook.com, graph-video.facebook.com, graph.instagram.com]
  places: [query:access_token, body:access_token]
  examples:
    - "EAA{{alnum:190}}"
    - "@@ -1 +1 @@\n+EAA{{alnum:190}}"
  nearMisses:
    - "EAA{{HEX:125}}"
    - "{{base64:8}}+EAA{{alnum:120}}"

- id: meta-app-secret
  name: Meta app secret
  starts: [facebook, fb_app, meta_app]
  pattern: '(?i:(?:facebook|fb_app|meta_app)[\w.-]{0,24}secret){{assigned}}([a-f0-9]{32})\b'
  minEntropy: 2
  hosts: [graph.facebook.com]
  places: [body:client_secret, query:client_secret]
  examples:
    - "FACEBOOK_APP_SECRET={{hex:32}}"
    - '"facebook_app_secret": "{{hex:32}}"'
  nearMisses:
    - 'facebook_revision = "{{hex:32}}"'

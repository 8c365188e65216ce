- id: railway-token
  name: Railway token
  starts: [railway]
  pattern: '(?i:railway[\w.-]{0,24}token){{assigned}}([a-f0-9]{8}(?:-[a-f0-9]{4}){3}-[a-f0-9]{12})\b'
  minEntropy: 2
  hosts: [backboard.railway.app, backboard.railway.com]
  places: [header:project-access-token]
  examples:
    - "RAILWAY_TOKEN={{uuid}}"
    - '"railway_token": "{{uuid}}"'
  nearMisses:
    - 'railway_revision = "{{uuid}}"'

- id: postmark-token
  name: Postmark token
  starts: [postmark]
  pattern: '(?i:postmark[\w.-]{0,24}(?:key|token)){{assigned}}([a-f0-9]{8}(?:-[a-f0-9]{4}){3}-[a-f0-9]{12})\b'
  minEntropy: 2
  hosts: [api.postmarkapp.com]
  places: [header:x-postmark-server-token, header:x-postmark-account-token]
  examples:
    - "POSTMARK_SERVER_TOKEN={{uuid}}"
    - '"postmark_server_token": "{{uuid}}"'
  nearMisses:
    - 'postmark_revision = "{{uuid}}"'

- id: slack-bot-token
  name: Slack bot token
  starts: [xoxb-]
  pattern: "xoxb-[0-9]+-[A-Za-z0-9-]{20,}"
  hosts: [slack.com, "*.slack.com"]
  places: [body:token, query:token]
  # Not a webhook, which posts a body's fields.
  endpoints: &endpoints '^[^/]+/api/[\w.]+$'
  examples:
    - "xoxb-{{digits:12}}-{{digits:13}}-{{alnum:24}}"
  nearMisses:
    - "xoxb-your-token-goes-here-in-full"

- id: slack-user-token
  name: Slack user token
  starts: [xoxp-]
  pattern: "xoxp-[0-9]+-[A-Za-z0-9-]{20,}"
  hosts: [slack.com, "*.slack.com"]
  places: [body:token, query:token]
  endpoints: *endpoints
  examples:
    - "xoxp-{{digits:12}}-{{digits:12}}-{{digits:13}}-{{hex:32}}"
  nearMisses:
    - "xoxp-your-token-goes-here-in-full"

- id: slack-app-token
  name: Slack app-level token
  starts: [xapp-]
  pattern: "xapp-[0-9]+-[A-Za-z0-9-]{20,}"
  hosts: [slack.com, "*.slack.com"]
  places: [body:token, query:token]
  endpoints: *endpoints
  examples:
    - "xapp-1-A{{upper:10}}-{{digits:13}}-{{hex:64}}"
  nearMisses:
    - "xapp-your-token-goes-here-in-full"

- id: slack-refresh-token
  name: Slack refresh token
  starts: [xoxe-]
  pattern: "xoxe-[0-9]+-[A-Za-z0-9-]{20,}"
  hosts: [slack.com, "*.slack.com"]
  places: [body:refresh_token]
  endpoints: *endpoints
  examples:
    - "xoxe-1-{{alnum:146}}"
  nearMisses:
    - "xoxe-your-token-goes-here-in-full"

- id: slack-session-token
  name: Slack session or workspace token
  starts: [xoxc-, xoxs-, xoxa-, xoxr-]
  pattern: "xox[csar]-[0-9]+-[A-Za-z0-9-]{20,}"
  hosts: [slack.com, "*.slack.com"]
  places: [body:token, query:token]
  endpoints: *endpoints
  examples:
    - "xoxc-{{digits:12}}-{{digits:12}}-{{digits:13}}-{{hex:64}}"
  nearMisses:
    - "xoxc-your-token-goes-here-in-full"

- id: slack-session-cookie
  name: Slack session cookie
  starts: [xoxd-]
  pattern: "xoxd-[A-Za-z0-9+/%]{60,}={0,2}"
  hosts: [slack.com, "*.slack.com"]
  places: [header:cookie]
  examples:
    - "xoxd-{{base64:120}}"
  nearMisses:
    - "xoxd-your-cookie"

- id: slack-webhook
  name: Slack webhook URL
  starts: ["/services/T", "/workflows/T", "/triggers/T", "/triggers/E"]
  pattern: "/(?:services/T[A-Z0-9]{8,12}/B[A-Z0-9]{8,12}|workflows/T[A-Z0-9]{8,12}/A[A-Z0-9]{8,12}/[0-9]+|triggers/[TE][A-Z0-9]{8,12}/[0-9]+)/([A-Za-z0-9]{18,})"
  hosts: [hooks.slack.com]
  places: [path]
  examples:
    - "https://hooks.slack.com/services/T{{upper:10}}/B{{upper:10}}/{{alnum:24}}"
  nearMisses:
    - "https://hooks.slack.com/services/YOUR/WEBHOOK/URL"

- id: slack-signing-secret
  name: Slack signing secret
  starts: [slack]
  pattern: '(?i:slack[\w.-]{0,24}signing[_.-]?secret){{assigned}}([a-f0-9]{32})\b'
  minEntropy: 2
  examples:
    - "SLACK_SIGNING_SECRET={{hex:32}}"
    - '"slack_signing_secret": "{{hex:32}}"'
  nearMisses:
    - 'slack_revision = "{{hex:32}}"'

- id: slack-client-secret
  name: Slack client secret
  starts: [slack]
  pattern: '(?i:slack[\w.-]{0,24}client[_.-]?secret){{assigned}}([a-f0-9]{32})\b'
  minEntropy: 2
  hosts: [slack.com]
  places: [body:client_secret]
  endpoints: *endpoints
  examples:
    - "SLACK_CLIENT_SECRET={{hex:32}}"
    - '"slack_client_secret": "{{hex:32}}"'
  nearMisses:
    - 'slack_revision = "{{hex:32}}"'

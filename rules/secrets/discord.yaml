- id: discord-webhook
  name: Discord webhook URL
  starts: ["/webhooks/"]
  pattern: '/webhooks/[0-9]{17,20}/([\w-]{50,})'
  minEntropy: 4
  hosts: &hosts [discord.com, "*.discord.com", discordapp.com]
  places: [path]
  examples:
    - "https://discord.com/api/webhooks/{{digits:19}}/{{base64url:68}}"
  nearMisses:
    - "https://discord.com/api/webhooks/{{digits:19}}/token"

# The first part is the bot's ID in base64. IDs from 2022 on encode to MT...; older ones need the name beside them.
- id: discord-bot-token
  name: Discord bot token
  starts: [MTA, MTE, MTI, MTM, MTQ, MTU, MTY, MTc, discord]
  pattern: '(?:\b|(?i:discord[\w.-]{0,24}){{assigned}})([MNO][A-Za-z0-9]{23,27}\.[\w-]{6}\.[\w-]{27,})'
  minEntropy: 4.3
  hosts: [discord.com, "*.discord.com", discordapp.com, "*.discord.gg"]
  places: [body:d.token]
  endpoints: '^gateway[\w-]*\.discord\.gg/'
  examples:
    - "MTI{{alnum:23}}.{{base64url:6}}.{{base64url:38}}"
    - "MTY{{alnum:23}}.{{base64url:6}}.{{base64url:38}}"
    - "DISCORD_TOKEN=O{{alnum:23}}.{{base64url:6}}.{{base64url:27}}"
  nearMisses:
    - "MTI{{alnum:23}}.tar.gz"

- id: discord-client-secret
  name: Discord client secret
  starts: [discord]
  pattern: '(?i:discord[\w.-]{0,24}secret){{assigned}}([\w-]{32})(?:[^\w-]|$)'
  minEntropy: 3
  unless: "^(?:(?:[A-Z]?[a-z]{2,}|[_-])+|[A-Z_-]+)$"
  hosts: *hosts
  places: [body:client_secret]
  examples:
    - "DISCORD_CLIENT_SECRET={{base64url:32}}"
    - '"discord_client_secret": "{{base64url:32}}"'
  nearMisses:
    - 'discord_revision = "{{base64url:32}}"'

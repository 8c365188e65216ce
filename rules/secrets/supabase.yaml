- id: supabase-access-token
  name: Supabase access token
  starts: [sbp_]
  pattern: "sbp_(?:oauth_|v0_)?[a-f0-9]{30,}"
  hosts: [api.supabase.com, mcp.supabase.com]
  examples:
    - "sbp_{{hex:40}}"
  nearMisses:
    - "sbp_{{hex:8}}"

- id: supabase-secret-key
  name: Supabase secret key
  starts: [sb_secret_]
  pattern: 'sb_secret_[\w-]{24,}'
  unless: "^sb_secret_(?:[a-z_-]+|[A-Z_-]+)$"
  # The key of every local stack that Supabase's CLI starts.
  sample: '^sb_secret_N7UND0Ug[\w-]{23}$'
  # A project's edge functions read the request's headers.
  hosts: ["tenant:*.supabase.co"]
  places: [header:apikey, query:apikey]
  examples:
    - "sb_secret_{{base64url:31}}"
  nearMisses:
    - "sb_publishable_{{base64url:31}}"
  source: https://supabase.com/docs/guides/api/api-keys.md

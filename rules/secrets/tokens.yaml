# Tokens and keys of no known shape, by their name. `name=value` in lower case is how a query or a form presents one,
# so that counts only where it ends a line.

- id: assigned-token
  name: API key or token
  starts:
    [
      api_key,
      apikey,
      api_token,
      apitoken,
      access_token,
      accesstoken,
      auth_token,
      authtoken,
      _token=,
      private_key=,
      access_key=,
      jwt_key=,
      encryption_key=,
      signing_key=,
      master_key=,
      --api-key,
      --token,
      api key,
    ]
  pattern: "(?:(?i:api_?(?:key|token)|(?:access|auth)_?token)\
    (?:[\"']{0,2}\\]?[ \\t]{0,24}(?::=|=>|[:=])[ \\t]{0,24}[\"']{1,2}| = |: |>)\
    |(?:_TOKEN|(?:ENCRYPTION|SIGNING|MASTER|PRIVATE|ACCESS|JWT)_KEY)=[\"']?\
    |(?:API_?KEY|(?:API|ACCESS|AUTH)_TOKEN|--api-key|--token|(?i:api key)){{assigned}}){{token}}\
    |(?i:api_?(?:key|token)|(?:access|auth)_?token)=([\\w+/-]{20,}={0,2})\\r?\\n"
  check: generated-token
  fallback: true
  # The public search key in each copy of Yarn, which projects commit.
  unless: "^6fe4476ee5a1"
  unlessAfter: "(?i)(?:csrf|xsrf|page|next|sync|continuation)_?$"
  hosts: ["*"]
  places: &places ["header:*", "query:*", "body:*token*", "body:*key*"]
  examples:
    - "BILLING_API_KEY=Zk{{alnum:30}}"
    - "export BILLING_API_KEY=Zk{{alnum:30}}; make"
    - "ENCRYPTION_KEY=7c{{hex:62}}"
    - '{"apiKey": "7c{{hex:30}}"}'
    - "auth_token: Zk{{alnum:38}}\n"
    - "apiKey: Zk{{alnum:38}}\n"
    - "<apiKey>Zk{{alnum:38}}</apiKey>"
    - "JWT_KEY=Zk+{{alnum:40}}=\n"
    - "A=1\0BILLING_API_KEY=Zk{{alnum:30}}\0B=2"
    - "Set `BILLING_API_KEY=Zk{{alnum:30}}` first."
    - "Use BILLING_API_KEY=Zk{{alnum:30}}. It works."
    - '7,"{""apiKey"": ""7c{{hex:30}}""}"'
    - "BILLING_API_KEY=Zk{{alnum:12}}-{{alnum:12}}_{{alnum:16}}\n"
    - "[billing]\napi_key=Zk{{alnum:30}}\n"
    - "deploy --token Zk{{alnum:30}} --prod"
    - "API key: Zk{{alnum:30}}"
    - "- name: BILLING_API_KEY\n  value: Zk{{alnum:30}}\n"
    - "BILLING_API_KEY=Zk{{alnum:12}}/{{alnum:12}}+{{alnum:4}}\n"
    - '{"apiKey": "billing_Zk{{alnum:12}}-{{alnum:16}}"}'
  nearMisses:
    - '{"nextPageToken": "{{alnum:40}}"}'
    - "/v1/forecast?api_key={{alnum:32}}"
    - '"env": ["CMS_API_TOKEN", "CMS_GRAPHQL_ENDPOINT_URL"]'
    - "NEXT_PUBLIC_API_KEY=pk_live_{{alnum:24}}"
    - "MAP_API_KEY=pk.eyJ1Ijoi{{base64url:56}}.{{base64url:22}}"
    - "api_key = defaultApplicationCredentials"
    - 'api_key = "0123456789abcdef0123456789abcdef"'

# Names that APIs also give to fields of their own, so a request may present one anywhere. A bare `token` counts only
# in a script, in code and in YAML: in JSON it is as often a cursor or a nonce.
- id: named-token
  name: Token or key
  starts:
    [
      _token,
      "token=",
      "token = ",
      "token: ",
      bearer_token,
      bearertoken,
      refresh_token,
      refreshtoken,
      session_token,
      sessiontoken,
      bot_token,
      bottoken,
      service_token,
      admin_token,
      admintoken,
      private_token,
      secret_token,
      secrettoken,
      identitytoken,
      api-key,
      api.key,
      access_key,
      accesskey,
      auth_key,
      authkey,
      admin_key,
      adminkey,
      service_key,
      servicekey,
      app_key,
      private_key,
      privatekey,
      encryption_key,
      encryptionkey,
      signing_key,
      signingkey,
      master_key,
      masterkey,
      hmac_key,
      fernet_key,
    ]
  pattern: "(?:(?i:(?:bearer|refresh|session|bot|service|admin|private|secret|identity)_?token\
    |api[.-]key|(?:access|auth|admin|service|private|encryption|signing|master|hmac|fernet)_?key)\
    (?:[\"']{0,2}\\]?[ \\t]{0,24}(?::=|=>|[:=])[ \\t]{0,24}b?[\"']{1,2}| = |: |>)\
    |(?:_TOKEN|(?:AUTH|ADMIN|SERVICE|APP|HMAC|FERNET)_KEY){{assigned}}\
    |\\bTOKEN ?= ?[\"']?|\\btoken(?: = [\"']|: [\"']?)){{token}}\
    |(?i:(?:bearer|refresh|session|bot)_token|api[.-]key|(?:access|encryption|signing|master)_key)=([\\w+/-]{20,}={0,2})\\r?\\n"
  check: generated-token
  fallback: true
  unlessAfter: "(?i)(?:[cx]srf\\w*|page|next|sync|continuation|device)[_ -]?$"
  # A fingerprint, as in git's `signingKey`.
  unless: "^[0-9A-F]{40}$"
  # RFC 6749's.
  sample: "^tGzv3JOkF0XG5Qx2"
  hosts: ["*"]
  places: *places
  endpoints: "."
  keepsPlaces: true
  examples:
    - "export TOKEN=Zk{{alnum:30}}\n"
    - '{"env": {"BILLING_TOKEN": "Zk{{alnum:30}}"}}'
    - "users:\n- name: ann\n  user:\n    token: Zk{{alnum:30}}\n"
    - "const token = 'Zk{{alnum:30}}';"
    - '{"refreshToken":"Zk{{alnum:12}}-{{alnum:12}}_{{alnum:12}}"}'
    - 'bot_token = "Zk{{alnum:30}}"'
    - "billing.api-key=Zk{{alnum:30}}\n"
    - "encryption_key: 7c{{hex:62}}\n"
    - "FERNET_KEY=Zk{{base64url:41}}="
  nearMisses:
    - '{"token": "{{alnum:32}}"}'
    - "/unsubscribe?token={{alnum:32}}\n"
    - "Next token: {{alnum:32}}"
    - 'const USDC_TOKEN = "0x{{hex:40}}";'
    - "signingKey = 7C{{HEX:38}}\n"
    - "token: mock-{{hex:24}}\n"
    - "token: 550e8400-e29b-41d4-a716-446655440000\n"
    - "'XSRF_FORM_TOKEN': 'Zk{{alnum:30}}'"
    - "token: SyntaxKindOfTheClosingToken"

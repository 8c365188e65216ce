- id: github-pat
  name: GitHub personal access token
  starts: [ghp_]
  pattern: "ghp_[A-Za-z0-9]{27,}"
  hosts: &hosts
    - github.com
    - api.github.com
    - uploads.github.com
    - codeload.github.com
    - gist.github.com
    - lfs.github.com
    - raw.githubusercontent.com
    - gist.githubusercontent.com
    - copilot-proxy.githubusercontent.com
    - ghcr.io
    - "*.pkg.github.com"
    - "*.githubcopilot.com"
    - models.github.ai
    - "*.ghe.com"
  variables: [GITHUB_*, GH_*, COPILOT_GITHUB_TOKEN]
  examples:
    - "ghp_{{alnum:36}}"
  nearMisses:
    - "ghp_{{alnum:8}}"
  source: https://github.blog/changelog/2021-03-31-authentication-token-format-updates-are-generally-available

- id: github-fine-grained-pat
  name: GitHub fine-grained personal access token
  starts: [github_pat_]
  pattern: 'github_pat_\w{60,}'
  unless: "^github_pat_(?:[a-z_]+|[A-Z_]+)$"
  hosts: *hosts
  examples:
    - "github_pat_{{alnum:22}}_{{alnum:59}}"
  nearMisses:
    - "github_pat_{{alnum:22}}"
    - "github_pat_is_rejected_when_the_organization_has_not_approved_the_request"

- id: github-oauth-token
  name: GitHub OAuth token
  starts: [gho_]
  pattern: "gho_[A-Za-z0-9]{27,}"
  hosts: *hosts
  examples:
    - "gho_{{alnum:36}}"
  nearMisses:
    - "gho_{{alnum:8}}"
  source: https://github.blog/changelog/2021-03-31-authentication-token-format-updates-are-generally-available

- id: github-app-user-token
  name: GitHub App user token
  starts: [ghu_]
  pattern: "ghu_[A-Za-z0-9]{27,}"
  hosts: *hosts
  examples:
    - "ghu_{{alnum:36}}"
  nearMisses:
    - "ghu_{{alnum:8}}"
  source: https://github.blog/changelog/2021-03-31-authentication-token-format-updates-are-generally-available

- id: github-app-installation-token
  name: GitHub App installation token
  starts: [ghs_]
  pattern: 'ghs_(?:[0-9]+_eyJ[\w-]+\.[\w-]+\.[\w-]+|[A-Za-z0-9]{27,})'
  hosts: *hosts
  examples:
    - "ghs_{{alnum:36}}"
    - "ghs_{{digits:6}}_eyJ{{base64url:33}}.{{base64url:380}}.{{base64url:86}}"
  nearMisses:
    - "ghs_{{alnum:8}}"
  source: https://github.blog/changelog/2021-03-31-authentication-token-format-updates-are-generally-available

- id: github-refresh-token
  name: GitHub refresh token
  starts: [ghr_]
  pattern: "ghr_[A-Za-z0-9]{27,}"
  hosts: [github.com]
  places: [body:refresh_token, query:refresh_token]
  examples:
    - "ghr_{{alnum:76}}"
  nearMisses:
    - "ghr_{{alnum:8}}"
  source: https://github.blog/changelog/2021-03-31-authentication-token-format-updates-are-generally-available

- id: github-client-secret
  name: GitHub app client secret
  starts: [github_client, github-client, github.client, githubclient, github_secret, github_app, github_oauth]
  pattern: '(?i:github(?:_app|_oauth)?(?:[_.-]?client[_.-]?|_)secret){{assigned}}([a-f0-9]{40})\b'
  minEntropy: 2
  hosts: [github.com, api.github.com]
  places: [body:client_secret, query:client_secret]
  examples:
    - "GITHUB_CLIENT_SECRET={{hex:40}}"
    - '"github_client_secret": "{{hex:40}}"'
  nearMisses:
    - "GITHUB_SHA={{hex:40}}"

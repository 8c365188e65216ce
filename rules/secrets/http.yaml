# Credentials as HTTP presents them. A request's own header is their place; in a body they are part of a trace, a
# shell's history or a client's settings. An agent that has used one in a command will use it again, so they keep it.

- id: basic-credentials
  name: User name and password in base64
  starts: ["Basic ", '"auth":', _auth=, "_auth ="]
  pattern: '(?:\bBasic |"auth": ?"|_auth ?= ?"?)([A-Za-z0-9+/]{14,}={0,2})'
  check: basic-credentials
  # RFC 6749's example.
  unless: "^czZCaGRSa3F0Mz"
  hosts: ["*"]
  places: ["header:*"]
  keepsPlaces: true
  examples:
    - '{"auths":{"registry.example.com":{"auth":"ZGVwbG95OldtN3Yj{{}}cTlaazJ4UjRi"}}}'
  nearMisses:
    - "Authorization: Basic dXNlcm5hbWU6cGFzc3dvcmQ="
    - "Authorization: Basic QWxhZGRpbjpvcGVuIHNlc2FtZQ=="
    - "Basic internationalization"

- id: curl-password
  name: Password given to curl
  starts: ["curl "]
  pattern: '\bcurl (?:[^\n|;]*? )?(?:-u ?|--user )["'']?[\w.@+-]+:([!#-&(-,.-;=-_a-~][!#-&(-_a-~]{7,127})'
  check: assigned-password
  hosts: ["*"]
  keepsPlaces: true
  examples:
    - "curl -s -u deploy:Wm{{alnum:12}}3v https://repo.example.com/"
  nearMisses:
    - 'curl -u "deploy:$DEPLOY_TOKEN" https://repo.example.com/'
    - "curl -u user:password https://repo.example.com/"

# Not in JSON, where a request hands a token to a server on purpose: for a remote MCP server, or to open a WebSocket.
- id: header-token
  name: Token in an HTTP header
  starts: ["Authorization: ", "api-key: ", "auth-token: "]
  pattern: '(?i:Authorization: (?:Bearer|Token)|api-key:|auth-token:) ([A-Za-z0-9]{20,128})(?:[\s"'']|$)'
  check: generated-token
  unless: "^(?:AIza|AKIA|ASIA)"
  hosts: ["*"]
  places: ["header:*"]
  keepsPlaces: true
  examples:
    - 'curl -H "Authorization: Bearer Zk{{alnum:38}}" https://api.example.com/'
    - "> x-api-key: 7c{{hex:38}}\r\n"
  nearMisses:
    - "Authorization: Bearer YourPersonalAccessTokenHere"
    - '{"headers":{"Authorization":"Bearer Zk{{alnum:38}}"}}'

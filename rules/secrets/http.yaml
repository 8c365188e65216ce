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

# A request may hand a token to a server on purpose: in a field at its top, for a remote MCP server, or to open a
# WebSocket for GraphQL.
- id: header-token
  name: Token in an HTTP header
  starts: [Authorization, api-key, auth-token, access-token, private-token, "--oauth2-bearer "]
  pattern: "(?:(?i:Authorization){{assigned}}(?i:Bearer|Token|Api-?Key) |(?i:Authorization): \
    |(?i:api-key|(?:auth|access|private)-token)(?:[\"']? ?[:,] ?[\"']|: ?)|--oauth2-bearer [\"']?){{token}}"
  check: generated-token
  fallback: true
  unlessAfter: '(?s)"(?:server_(?:url|label)|connection_init|payload)".*"headers": ?\{[^}]*$'
  hosts: ["*"]
  places: ["header:*", "body:*authorization*", "body:*key*", "body:*token*"]
  endpoints: "."
  keepsPlaces: true
  examples:
    - 'curl -H "Authorization: Bearer Zk{{alnum:38}}" https://api.example.com/'
    - "> x-api-key: 7c{{hex:38}}\r\n"
    - 'curl -H "X-Api-Key:{{uuid}}" https://api.example.com/'
    - "Authorization: Zk{{alnum:12}}-{{alnum:12}}_{{alnum:12}}\r\n"
    - '{"mcpServers":{"shop":{"headers":{"Authorization":"Bearer Zk{{alnum:38}}"}}}}'
    - "fetch(url, { headers: { 'x-api-key': 'Zk{{alnum:38}}' } })"
    - 'req.Header.Set("Authorization", "Bearer Zk{{alnum:38}}")'
    - '{"name": "authorization", "value": "Bearer Zk{{alnum:38}}"}'
  nearMisses:
    - "Authorization: Bearer YourPersonalAccessTokenHere"
    - '{"type":"mcp","server_url":"https://mcp.example.com","headers":{"Authorization":"Bearer Zk{{alnum:38}}"}}'
    - '{"type":"connection_init","payload":{"headers":{"Authorization":"Bearer Zk{{alnum:38}}"}}}'

- id: session-cookie
  name: Session cookie
  starts: ["Cookie: "]
  pattern: '(?i:Cookie: (?:[^\n"'']*?; )?[\w.-]*(?:session(?:[_-]?id)?|sessid|[._]sid)=)([\w+/:.-]{20,}={0,2})'
  check: generated-token
  fallback: true
  hosts: ["*"]
  places: ["header:*"]
  keepsPlaces: true
  examples:
    - "curl -H 'Cookie: theme=dark; sessionid=zk{{lower:30}}' https://shop.example.com/"
    - "< Set-Cookie: JSESSIONID=7C{{HEX:30}}; Path=/; HttpOnly"
    - "set-cookie: connect.sid=s%3A{{alnum:32}}.{{alnum:43}}; Path=/"
  nearMisses:
    - "Cookie: theme=dark; _ga=GA1.1.{{digits:10}}.{{digits:10}}"
    - "Cookie: sessionid=put-your-session-id-here"

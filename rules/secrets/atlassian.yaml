- id: atlassian-api-token
  name: Atlassian API token
  starts: [ATATT3]
  pattern: 'ATATT3[\w=-]{100,}'
  hosts: &hosts ["*.atlassian.net", api.atlassian.com, mcp.atlassian.com, bitbucket.org, api.bitbucket.org]
  variables: [ATLASSIAN_*, JIRA_API_TOKEN, CONFLUENCE_API_TOKEN]
  examples:
    - "ATATT3{{base64url:177}}={{HEX:8}}"
  nearMisses:
    - "ATATT3{{alnum:8}}"

- id: atlassian-access-token
  name: Atlassian or Bitbucket access token
  starts: [ATCTT3]
  pattern: 'ATCTT3[\w=-]{100,}'
  hosts: *hosts
  examples:
    - "ATCTT3{{base64url:177}}={{HEX:8}}"
  nearMisses:
    - "ATCTT3{{alnum:8}}"

- id: bitbucket-app-password
  name: Bitbucket app password
  starts: [ATBB]
  pattern: '\bATBB[A-Za-z0-9]{32}\b'
  unless: "^ATBB(?:[A-Z]?[a-z]{2,})+$"
  hosts: [bitbucket.org, api.bitbucket.org]
  examples:
    - "ATBB{{alnum:32}}"
  nearMisses:
    - "ATBBtheQuickBrownFoxJumpsOverTheLazy"

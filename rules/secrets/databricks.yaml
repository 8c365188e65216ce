- id: databricks-token
  name: Databricks personal access token
  starts: [dapi]
  pattern: '\bdapi[a-f0-9]{32}(?:-[0-9])?\b'
  hosts: &hosts
    - "*.databricks.com"
    - "*.cloud.databricks.us"
    - "*.azuredatabricks.net"
    - "*.databricks.azure.us"
    - "*.databricks.azure.cn"
  examples:
    - "dapi{{hex:32}}"
  nearMisses:
    - "dapi{{hex:8}}"

- id: databricks-oauth-secret
  name: Databricks OAuth secret
  starts: [dose]
  pattern: '\bdose[a-f0-9]{32}\b'
  hosts: *hosts
  places: [body:client_secret]
  examples:
    - "dose{{hex:32}}"
  nearMisses:
    - "dose{{hex:12}}"

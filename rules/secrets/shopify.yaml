# A shop can pass requests on to a server of its own, by an app proxy.
- id: shopify-access-token
  name: Shopify access token
  starts: [shpat_, shpca_, shppa_, shpua_]
  pattern: "(?:shpat|shpca|shppa|shpua)_[A-Za-z0-9]{24,}"
  hosts: ["tenant:*.myshopify.com"]
  places: [header:x-shopify-access-token]
  examples:
    - "shpat_{{hex:32}}"
    - "shpua_{{hex:32}}"
  nearMisses:
    - "shpat_{{hex:8}}"

- id: shopify-shared-secret
  name: Shopify app secret
  starts: [shpss_]
  pattern: "shpss_[a-f0-9]{24,}"
  hosts: ["tenant:*.myshopify.com"]
  places: [body:client_secret]
  examples:
    - "shpss_{{hex:32}}"
  nearMisses:
    - "shpss_{{hex:8}}"

- id: shopify-refresh-token
  name: Shopify refresh token
  starts: [shprt_]
  pattern: '\bshprt_[A-Za-z0-9]{24,}'
  hosts: ["tenant:*.myshopify.com"]
  places: [body:refresh_token]
  examples:
    - "shprt_{{hex:32}}"
  nearMisses:
    - "shprt_expiring_test_refresh"

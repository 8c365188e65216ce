- id: ibm-cloud-api-key
  name: IBM Cloud API key
  starts: [ibmcloud, ibm_cloud, watsonx]
  pattern: '(?i:(?:ibmcloud|ibm_cloud|watsonx)[\w.-]{0,24}key){{assigned}}([\w-]{44})(?:[^\w-]|$)'
  minEntropy: 3
  unless: "^(?:(?:[A-Z]?[a-z]{2,}|[_-])+|[A-Z_-]+)$"
  hosts: ["*.cloud.ibm.com"]
  places: [body:apikey]
  variables: [IBM_*, IBMCLOUD_*, IC_API_KEY, WATSONX_*, WATSONX_APIKEY]
  endpoints: '^(?:[\w-]+\.)*iam\.cloud\.ibm\.com/(?:identity|oidc)/token$'
  examples:
    - "IBMCLOUD_API_KEY={{base64url:44}}"
    - '"ibmcloud_api_key": "{{base64url:44}}"'
  nearMisses:
    - 'ibmcloud_revision = "{{base64url:44}}"'

- id: openshift-token
  name: OpenShift access token
  starts: ["sha256~"]
  pattern: 'sha256~[\w-]{43}'
  minEntropy: 4
  hosts: ["tenant:*.openshiftapps.com"]
  examples:
    - "sha256~{{base64url:43}}"
  nearMisses:
    - "sha256~token"

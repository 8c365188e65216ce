- id: vault-service-token
  name: Vault service token
  starts: [hvs.]
  pattern: '\bhvs\.[\w-]{24,}'
  minEntropy: 3.5
  unless: '^hvs\.(?:[A-Z]?[a-z]{2,}|[A-Z]*[_-])+$'
  hosts: ["*.hashicorp.cloud"]
  places: [header:x-vault-token]
  examples:
    - "hvs.{{base64url:95}}"
  nearMisses:
    - "hvs.theQuickBrownFoxJumpsOve"

- id: vault-batch-token
  name: Vault batch token
  starts: [hvb.]
  pattern: '\bhvb\.[\w-]{60,}'
  minEntropy: 4
  unless: '^hvb\.(?:[A-Z]?[a-z]{2,}|[A-Z]*[_-])+$'
  hosts: ["*.hashicorp.cloud"]
  places: [header:x-vault-token]
  examples:
    - "hvb.{{base64url:138}}"
  nearMisses:
    - "hvb.theQuickBrownFoxJumpsOverTheLazyDogAndRunsBackHomeAgainBefor"

- id: vault-recovery-token
  name: Vault recovery token
  starts: [hvr.]
  pattern: '\bhvr\.[\w-]{24,}'
  minEntropy: 3.5
  unless: '^hvr\.(?:[A-Z]?[a-z]{2,}|[A-Z]*[_-])+$'
  hosts: ["*.hashicorp.cloud"]
  places: [header:x-vault-token]
  examples:
    - "hvr.{{base64url:24}}"
  nearMisses:
    - "hvr.theQuickBrownFoxJumpsOve"

- id: terraform-cloud-token
  name: HCP Terraform token
  contains: [".atlasv1."]
  pattern: '[A-Za-z0-9]{14}\.atlasv1\.[\w-]{48,}'
  hosts: [app.terraform.io, app.eu.terraform.io]
  variables: [HASHICORP_*, TFE_TOKEN, TF_TOKEN_app_terraform_io]
  examples:
    - "{{alnum:14}}.atlasv1.{{alnum:67}}"
  nearMisses:
    - "{{alnum:14}}.atlasv1.token"

- id: vault-unseal-key
  name: Vault unseal or recovery key
  starts: ["Unseal Key", "Recovery Key "]
  pattern: '(?:Unseal|Recovery) Key(?: \d+)?: ([A-Za-z0-9+/]{43}[A-Za-z0-9+/=])(?:[^\w+/]|$)'
  minEntropy: 4
  examples:
    - "Unseal Key 1: {{base64:44}}\n"
  nearMisses:
    - "Unseal Key (will be hidden): "

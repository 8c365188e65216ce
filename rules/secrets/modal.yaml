- id: modal-token-secret
  name: Modal token secret
  starts: [modal_token, token_secret]
  pattern: "(?i:(?:modal_)?token_secret){{assigned}}(as-[A-Za-z0-9]{20,})"
  minEntropy: 2
  hosts: [api.modal.com, api.modal2.com]
  places: [header:x-modal-token-secret]
  examples:
    - "MODAL_TOKEN_SECRET=as-{{alnum:22}}"
  nearMisses:
    - "MODAL_TOKEN_ID=ak-{{alnum:22}}"

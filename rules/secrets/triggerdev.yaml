- id: triggerdev-secret-key
  name: Trigger.dev secret key
  starts: [tr_prod_, tr_dev_, tr_stg_, tr_preview_, tr_pat_]
  pattern: '\btr_(?:prod|dev|stg|preview|pat)_(?:sk_)?[A-Za-z0-9]{20,40}\b'
  unless: "^tr_(?:prod|dev|stg|preview|pat)_(?:sk_)?(?:[A-Z]?[a-z]{2,})+$"
  hosts: [api.trigger.dev]
  examples:
    - "tr_prod_{{alnum:24}}"
    - "tr_preview_sk_{{alnum:24}}"
    - "tr_pat_{{alnum:24}}"
  nearMisses:
    - "tr_prod_theQuickBrownFoxJump"

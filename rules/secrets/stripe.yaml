- id: stripe-secret-key
  name: Stripe secret key
  starts: [sk_live_, sk_test_, sk_org_]
  pattern: "sk_(?:org_)?(?:live|test)_[A-Za-z0-9]{18,}"
  # Words, and the keys of Clerk, Paystack and WorkOS, which have rules of their own.
  unless: "^sk_(?:live|test)_(?:(?:[A-Z]?[a-z]{3,})+$|[A-Za-z0-9]{40,50}$|a2V5X)|^sk_org_[a-z]+_(?:[A-Z]?[a-z]{3,})+$"
  sample: '^sk_test_(?:4eC39HqLyj|BQokikJOvB)\w{14}$'
  hosts: &hosts
    - api.stripe.com
    - files.stripe.com
    - connect.stripe.com
    - meter-events.stripe.com
    - mcp.stripe.com
  examples:
    - "sk_live_{{alnum:99}}"
    - "sk_org_live_{{alnum:99}}"
    - "sk_test_{{}}4eC39HqLyj{{}}WDarjtT1{{}}zdp7dc"
  nearMisses:
    - "pk_live_{{alnum:24}}"
    - "sk_live_yourSecretTokenGoesHere"
    - "sk_org_live_yourSecretTokenGoesHere"

- id: stripe-restricted-key
  name: Stripe restricted key
  starts: [rk_live_, rk_test_, rkcs_test_]
  pattern: '\brk(?:cs)?_(?:live|test)_[A-Za-z0-9]{18,}'
  hosts: *hosts
  examples:
    - "rk_live_{{alnum:99}}"
    - "rkcs_test_{{alnum:99}}"
  nearMisses:
    - "network_test_{{alnum:24}}"

- id: stripe-webhook-secret
  name: Stripe or Svix webhook signing secret
  starts: [whsec_]
  pattern: "whsec_[A-Za-z0-9+/]{24,}={0,2}"
  examples:
    - "whsec_{{base64:32}}"
  nearMisses:
    - "whsec_{{base64:8}}"

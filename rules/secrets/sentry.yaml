- id: sentry-user-token
  name: Sentry user, application or service account token
  starts: [sntryu_, sntrya_, sntryi_, sntrym_]
  pattern: "(?:sntryu|sntrya|sntryi|sntrym)_[a-f0-9]{48,}"
  hosts: [sentry.io, "*.sentry.io"]
  examples:
    - "sntryu_{{hex:64}}"
    - "sntryi_{{hex:64}}"
    - "sntrym_{{hex:64}}"
  nearMisses:
    - "sntryu_{{hex:8}}"

- id: sentry-org-token
  name: Sentry organization token
  starts: [sntrys_]
  pattern: "sntrys_[A-Za-z0-9+/=]{40,}(?:_[A-Za-z0-9+/]+)?"
  hosts: [sentry.io, "*.sentry.io"]
  examples:
    - "sntrys_eyJ{{base64:120}}=_{{base64:43}}"
  nearMisses:
    - "sntrys_your_token"

- id: sentry-legacy-token
  name: Sentry token without a prefix
  starts: [sentry]
  pattern: '(?i:sentry[\w.-]{0,24}token){{assigned}}([a-f0-9]{64})\b'
  minEntropy: 2
  hosts: [sentry.io, "*.sentry.io"]
  examples:
    - "SENTRY_AUTH_TOKEN={{hex:64}}"
    - '"sentry_auth_token": "{{hex:64}}"'
  nearMisses:
    - 'sentry_revision = "{{hex:64}}"'

- id: netlify-token
  name: Netlify token
  starts: [nfp_, nfc_, nfo_, nfu_, nfb_]
  pattern: '\b(?:nfp|nfc|nfo|nfu|nfb)_[A-Za-z0-9]{30,40}\b'
  unless: "^(?:nfp|nfc|nfo|nfu|nfb)_(?:[A-Z]?[a-z]{2,})+$"
  hosts: [api.netlify.com, analytics.services.netlify.com]
  examples:
    - "nfp_{{alnum:36}}"
    - "nfb_{{alnum:36}}"
  nearMisses:
    - "nfp_theQuickBrownFoxJumpsOverThela"
  source: https://answers.netlify.com/t/change-to-the-netlify-authentication-token-format/106146

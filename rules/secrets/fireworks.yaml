- id: fireworks-api-key
  name: Fireworks AI API key
  starts: [fw_, fpk_]
  pattern: '\b(?:fw_[A-Za-z0-9]{22,24}|fpk_[A-Za-z0-9]{22,48})\b'
  minEntropy: 3.3
  unless: "^(?:fw|fpk)_(?:[A-Z]?[a-z]{2,}[0-9]*)+$"
  hosts: [api.fireworks.ai, router.fireworks.ai]
  examples:
    - "fw_{{alnum:24}}"
    - "fpk_{{alnum:32}}"
  nearMisses:
    - "fw_theQuickBrownFoxJumpso"
    - "fpk_theQuickBrownFoxJumpsOver"

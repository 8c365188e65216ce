- id: rails-secret-key
  name: Rails master key or secret key base
  starts: [rails_master_key, secret_key_base]
  pattern: '(?i:rails_master_key|secret_key_base){{assigned}}([a-f0-9]{32,128})\b'
  examples:
    - "RAILS_MASTER_KEY={{hex:32}}"
    - "secret_key_base: {{hex:128}}"
  nearMisses:
    - 'secret_key_base: <%= ENV["SECRET_KEY_BASE"] %>'

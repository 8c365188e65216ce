- id: wordpress-key
  name: WordPress key or salt
  starts: ["AUTH_KEY'", "AUTH_SALT'", "LOGGED_IN_KEY'", "LOGGED_IN_SALT'", "NONCE_KEY'", "NONCE_SALT'"]
  pattern: "(?:AUTH|LOGGED_IN|NONCE)_(?:KEY|SALT)', *'([ -&(-~]{40,72})'"
  minEntropy: 4.5
  examples:
    - "define( 'NONCE_SALT',       '{{alnum:30}}[ <{{alnum:30}}?' );"
  nearMisses:
    - "define( 'AUTH_KEY',         'put your unique phrase here' );"

# After the name, in order: a quoted value (assigned, in a `value` beside it, a fallback, or given to an option or
# in SQL); an XML element; a shell's default; a bare value that ends its line; a bare value in the middle of a
# command or a form.
# Then a call's argument, for fewer names: lists of identifiers look the same. Last, any other way to assign a value
# with a digit. A line's number or a diff's sign may stand before a further line, and CSV doubles a quote.
- id: assigned-password
  name: password
  starts:
    [password, passwd, passphrase, secret, _pass, "pass:", "pass=", "pass =", 'pass"', "pass'", pwd, "identified by"]
  pattern: "(?i)(?:pass(?:wd|word|phrase)|(?-i:[Pp]ass)|secret(?:[_-]?key(?:_base)?)?|_pass|pwd|identified by)\
    (?:_(?:prod|production|live|staging|dev|\\d))?\
    (?:(?:[\"']?\\]?(?:[ \\t]*:[ \\t]*&?(?:str|string)| string)?[ \\t]{0,24}(?::=|=>|[:=])[ \\t]{0,24}(?:[br]|\"\")?|\"\": ?\"\
    |[\"']?\\s+(?:(?:\\d+[\\t:→]|[+-] )\\s*)?value(?:=|: )|\",\\s*\"value\": ?|[\"']?[)\\]]? (?:\\|\\||\\?\\?|or) | )\
    (?:\"([^\"\\n]{8,128})\"|'([^'\\n]{8,128})')\
    |\"?>([^\\s<]{8,128})</|:-([^\\s}]{8,128})}\
    |(?:=|[ \\t]{0,24}[:=] |\\s+(?:(?:\\d+[\\t:→]|[+-] )\\s*)?value: |: [>|]-?\\s+(?:(?:\\d+[\\t:→]|[+-] )\\s*)?)\
    ([^\\s\"'`=&,;<>{\\[][^\\0- \"'`]{6,126}[^\\0- \"'`,;])(?:\\r?\\n|[\\0-\\x08\\x0e-\\x1f]|$)\
    |[\"']?[ \\t]{0,24}[:=][ \\t]{0,24}([^\\s\"'`=&,;<>(){}\\[\\]][^\\0- \"'`&,;<>(){}\\[\\]]{7,127})(?:[\\s&;\"'`]|$))\
    |(?:(?:password|(?-i:_PASS|SECRET))[\"'], ?|password\\()(?:\"([^\"\\n]{8,128})\"|'([^'\\n]{8,128})')\
    |password{{assigned}}((?:[\\w!#%+@^~-][\\w!#$%*+./?@^~-]{0,30})?\\d[\\w!#$%*+./?@^~-]{0,96}?)(?:[\\s\"'`,<]|\\.\\s|$)"
  check: assigned-password
  # An OAuth client's secret goes to its token endpoint; a header or cookie is where a credential belongs.
  hosts: ["*"]
  places: ["body:client_secret", "header:cookie", "header:*secret*", "query:*secret*"]
  # The seeds that every manual of one-time passwords prints: "Hello!" and "1234567890" in base32.
  unless: "^(?:.{0,7}$|JBSWY3DPEHPK3PXP|GEZDGNBVGY3TQOJQ)"
  # The end of another word, or a part of an ARN or of a resource type's name.
  unlessAfter: '(?i)(?:\b(?:by|com|sur)|render_?|:\d{12}:|\barn:[\w:-]*|AWS::[\w:]*)$'
  examples:
    - "DB_PASSWORD=Zk{{alnum:12}}7#q"
    - "password: Hq{{alnum:14}}4x\n"
    - '{"password": "Tr{{alnum:10}}9!z"}'
    - "const clientSecret = 'Wm{{alnum:28}}3v';"
    - '{"name": "DB_PASSWORD", "value": "Wm{{alnum:12}}3v"}'
    - "process.env.DB_PASSWORD || 'Wm{{alnum:12}}3v'"
    - "POSTGRES_PASSWORD: ${DB_PASSWORD:-Wm{{alnum:12}}3v}"
    - "password: >-\n  Wm{{alnum:12}}3v\n"
    - 'password = b"Wm{{alnum:12}}3v"'
    - "<password>Wm{{alnum:12}}3v</password>"
    - "define('DB_PASSWORD', 'Wm{{alnum:12}}3v');"
    - "   11\t- name: DB_PASSWORD\n   12\t  value: Wm{{alnum:12}}3v\n"
    - "+  - name: DB_PASSWORD\n+    value: \"Wm{{alnum:12}}3v\"\n"
    - "7→password: >-\n8→  Wm{{alnum:12}}3v\n"
    - "A=1\0DB_PASSWORD=Wm{{alnum:12}}3v\0B=2"
    - "Set `DB_PASSWORD=Wm{{alnum:12}}3v` first."
    - '7,"{""password"": ""Wm{{alnum:12}}3v""}"'
    - "My password is Wm{{alnum:6}}#{{alnum:6}}3v. Please log in."
    - "ENV DB_PASSWORD Wm{{alnum:12}}3v\n"
    - "| **Password** | `Wm{{alnum:12}}3v` |"
    - "Config{password=Wm{{alnum:12}}3v, host=db}"
  nearMisses:
    - "password = os.environ['DB_PASSWORD']"
    - "password: ${DB_PASSWORD}"
    - "password: '{{ vault_db_password }}'"
    - "password = config.database.password2"
    - "PASSWORD=changeme123"
    - "arn:aws:secretsmanager:us-west-2:123456789012:secret:Billing-{{alnum:6}}7"
    - "--secret=projects/shop/secrets/db/versions/2"
    - "{:proxy_pass=}[rdoc-ref:Net::HTTP#proxy_pass=]:\n"
    - "esxi1_password: @ESXI1_PASSWORD\n"
    - "St#state{pass = St#state.pass + 1}"
    - "protected secret: Uint8Array;"
    - "client_secret: this.#clientAuthentication.clientSecret || '',"
    - "self.htpasswd = htpasswd.HtpasswdFile.from_file(path)\n"
    - "duringThisPass=didScheduleRenderPhaseUpdate=!0;"
    - "password: GetBreachedPasswordDetection200ResponseStage;"
    - "backend.secret = x.readUInt32BE(9)\n"
    - "return { secret: round1Secret };"
    - "'secret': 'V1SecretVolumeSource',"
    - "secret: 'JBSWY3DPEHPK3PXP'"
    - "PASS: gdb.base/Align1.exp"
    - '"password", "scram-sha-256"'
    - '"password": "Forgot-your-password?"'
    - 'web_password:"",web_port:8081,web_viewer:""'
    - "--master-user-password A1b2c3d4"
    - "The password is base64-encoded."
    - "export { hashPassword$1 as hashPassword, verifyPassword$1 as verifyPassword };"
    - "`arn:aws:secretsmanager:region:account-number:secret:myselfmanagedADtestsecret-123456`"

- id: netrc-password
  name: Password in a .netrc file
  starts: ["machine "]
  pattern: '\bmachine [\w.:-]+\s+(?:(?:\d+[\t:→]|[+-])\s*)?(?:login \S+\s+(?:(?:\d+[\t:→]|[+-])\s*)?)?password ([!#-~]{8,})'
  check: assigned-password
  examples:
    - "machine db.example.com login app password Wm{{alnum:12}}3v\n"
    - "machine db.example.com\n  login app\n  password Wm{{alnum:12}}3v"
    - "1\tmachine db.example.com\n2\t  login app\n3\t  password Wm{{alnum:12}}3v"
  nearMisses:
    - "machine db.example.com login app password ${DB_PASSWORD}"
    - "machine example.com login daniel password qwerty123"

- id: pgpass-password
  name: Password in a .pgpass file
  starts: [":5432:"]
  pattern: ':5432:[\w*-]+:[\w.@*-]+:([!#-~]{8,128})'
  check: assigned-password
  examples:
    - "db.example.com:5432:shop:app:Wm{{alnum:12}}3v\n"
  nearMisses:
    - "localhost:5432:*:postgres:password"

- id: go-mysql-password
  name: Password in a Go MySQL data source name
  contains: ["@tcp("]
  pattern: '\w:([!#-&(-9;-_a-~]{8,100})@tcp\('
  check: assigned-password
  examples:
    - 'sql.Open("mysql", "app:Wm{{alnum:12}}3v@tcp(db:3306)/shop")'
  nearMisses:
    - "user:password@tcp(localhost:3306)/dbname"

- id: command-password
  name: Password given to a command
  starts: [mysql, "mariadb ", "sshpass ", "redis-cli ", "docker login ", "--password "]
  pattern: "(?:\\b(?:mysql(?:dump|admin)?|mariadb) (?:[^\\n|;]*? )?-p[\"']?\
    |\\bsshpass -p ?[\"']?|\\bredis-cli (?:[^\\n|;]*? )?-a [\"']?|\\bdocker login (?:[^\\n|;]*? )?-p [\"']?\
    |--password )([!#-&(-,.-;=-_a-~][!#-&(-_a-~]{7,127})"
  check: assigned-password
  examples:
    - "mysql -h db.example.com -u app -pWm{{alnum:12}}3v shop"
    - "sshpass -p 'Wm{{alnum:12}}3v' ssh build.example.com"
    - "redis-cli -h cache -a Wm{{alnum:12}}3v ping"
    - "docker login -u deploy -p Wm{{alnum:12}}3v registry.example.com"
    - "helm repo add shop https://charts.example.com --password Wm{{alnum:12}}3v"
  nearMisses:
    - "mysql -u root -pmy-secret-pw"
    - "aws connect create-user --password Pass@Word1"
    - "mysql -u root -p database_2024"
    - "  --password PASSWORD   the password to log in with"

# Only names that mean a credential: `token` alone is as often a page cursor or a form's nonce. A value with a
# provider's prefix is left to that provider's rule, and `name=value` in lower case is how a query presents one, so
# that counts only where it ends a line.
- id: assigned-token
  name: API key or token
  starts:
    [
      api_key,
      apikey,
      api_token,
      apitoken,
      access_token,
      accesstoken,
      auth_token,
      authtoken,
      _token=,
      private_key=,
      access_key=,
      jwt_key=,
      encryption_key=,
      signing_key=,
      master_key=,
      --api-key,
      --token,
      api key,
    ]
  pattern: "(?:(?i:api_?(?:key|token)|(?:access|auth)_?token)\
    (?:[\"']{0,2}\\]?[ \\t]{0,24}(?::=|=>|[:=])[ \\t]{0,24}[\"']{1,2}| = |: |>)\
    ([A-Za-z0-9]{20,128}|[A-Za-z0-9+/]{22,128}={1,2}|[a-f0-9]{8}(?:-[a-f0-9]{4}){3}-[a-f0-9]{12})\
    |(?:(?:_TOKEN|(?:ENCRYPTION|SIGNING|MASTER|PRIVATE|ACCESS|JWT)_KEY)=[\"']?\
    |(?:API_?KEY|(?:API|ACCESS|AUTH)_TOKEN|--api-key|--token|(?i:api key)){{assigned}})\
    ([A-Za-z0-9][\\w-]{19,127}|[A-Za-z0-9+/]{22,128}={1,2}))\
    (?:[\\0- \"'`,;|<&)\\x{80}-\\x{10ffff}]|\\.\\s|$)\
    |(?i:api_?(?:key|token)|(?:access|auth)_?token)=([A-Za-z0-9]{20,128})\\r?\\n"
  check: generated-token
  unless: "^(?:AIza|AKIA|ASIA|(?:[a-z][a-z0-9]{0,6}|[a-z]{8,12}|[A-Z]{2,10})[_-])"
  unlessAfter: "(?i)(?:csrf|xsrf|page|next|sync|continuation)_?$"
  hosts: ["*"]
  places: ["header:*", "query:*", "body:*token*", "body:*key*"]
  examples:
    - "BILLING_API_KEY=Zk{{alnum:30}}"
    - "export BILLING_API_KEY=Zk{{alnum:30}}; make"
    - "ENCRYPTION_KEY=7c{{hex:62}}"
    - '{"apiKey": "7c{{hex:30}}"}'
    - "auth_token: Zk{{alnum:38}}\n"
    - "apiKey: Zk{{alnum:38}}\n"
    - "<apiKey>Zk{{alnum:38}}</apiKey>"
    - "JWT_KEY=Zk+{{alnum:40}}=\n"
    - "A=1\0BILLING_API_KEY=Zk{{alnum:30}}\0B=2"
    - "Set `BILLING_API_KEY=Zk{{alnum:30}}` first."
    - "Use BILLING_API_KEY=Zk{{alnum:30}}. It works."
    - '7,"{""apiKey"": ""7c{{hex:30}}""}"'
    - "BILLING_API_KEY=Zk{{alnum:12}}-{{alnum:12}}_{{alnum:16}}\n"
    - "[billing]\napi_key=Zk{{alnum:30}}\n"
    - "deploy --token Zk{{alnum:30}} --prod"
    - "API key: Zk{{alnum:30}}"
    - "- name: BILLING_API_KEY\n  value: Zk{{alnum:30}}\n"
  nearMisses:
    - '{"nextPageToken": "{{alnum:40}}"}'
    - "/v1/forecast?api_key={{alnum:32}}"
    - "NEXT_PUBLIC_API_KEY=pk_live_{{alnum:24}}"
    - "api_key = defaultApplicationCredentials"
    - 'api_key = "0123456789abcdef0123456789abcdef"'

- id: seed-phrase
  name: wallet seed phrase
  within: words
  pattern: '[^\n]+'
  check: varied-words
  examples:
    - "seed: legal winner thank year wave sausage worth{{}} useful legal winner thank yellow"
    - "It is legal winner thank year wave sausage worth{{}} useful legal winner thank yellow. Keep it safe."
  nearMisses:
    - "the quick brown fox will jump over a lazy dog when the moon is full and bright"
    - "left, top, width, height: CARD16\n\ttrack_left, track_top, track_width, track_height: CARD16\n\
      \tborder_left, border_top, border_right, border_bottom"
    - "a local index, you must wait 24 hours before you can promote another index to be"
    - "abandon ability able about above absent absorb abstract absurd abuse access accident"

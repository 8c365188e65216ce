# After the name, in order: a quoted value (assigned, in a `value` beside it, a fallback, or given to an option or
# in SQL); an XML element; a shell's default; a bare value that ends its line; a bare value in the middle of a
# command or a form.
# Then a call's argument, for fewer names: lists of identifiers look the same. Last, any other way to assign a value
# with a digit. A line's number or a diff's sign may stand before a further line, and CSV doubles a quote.
- id: assigned-password
  name: password
  starts:
    [
      password,
      passwd,
      passphrase,
      secret,
      _pass,
      "pass:",
      "pass=",
      "pass =",
      'pass"',
      "pass'",
      "pass>",
      "pass encoding",
      pwd,
      "identified by",
    ]
  pattern:
    "(?i)(?:pass(?:wd|word|phrase)|(?-i:[Pp]ass)|secret(?:[_-]?key(?:_base)?)?|_pass|pwd|identified by|password by)\
    (?:_(?:prod|production|live|staging|dev|\\d))?\
    (?:(?:[\"']?\\]?(?:[ \\t]*:[ \\t]*&?(?:str|string)| string)?[ \\t]{0,24}(?::=|=>|[:=])[ \\t]{0,24}(?:[br]|\"\")?|\"\": ?\"\
    |[\"']?{{gap}}value(?:=|: )|\",\\s*\"value\": ?|[\"']?[)\\]]? (?:\\|\\||\\?\\?|or) | )\
    (?:\"([^\"\\n]{8,128})\"|'([^'\\n]{8,128})')\
    |(?:\"| \\w{1,12}=\"\\w{1,12}\")?>([^\\s<]{8,128}|[^\\s</]\\S{7,127}?)</|:-([^\\s}]{8,128})}\
    |(?:=|[ \\t]{0,24}[:=] |{{gap}}value: |: [>|]-?{{gap}})\
    ([^\\s\"'`=&,;<>{\\[][!#-&(-_a-~]{6,126}[!#-&(-+\\--:<-_a-~])\
    (?-i:\\r?\\n|[\\0-\\x08\\x0e-\\x1f\\x{80}-\\x{10ffff}]|$)\
    |[\"']?[ \\t]{0,24}[:=][ \\t]{0,24}([^\\s\"'`=&,;<>(){}\\[\\]][!#-%*+\\--:=?-Z\\\\^_a-z|~]{7,127})(?-i:[\\s&;\"'`\\x{80}-\\x{10ffff}]|$))\
    |(?:(?:password|(?-i:_PASS|SECRET))[\"'], ?|password\\()(?:\"([^\"\\n]{8,128})\"|'([^'\\n]{8,128})')\
    |password{{assigned}}((?:[\\w!#%+@^~-][\\w!#$%&*+./?@^~-]{0,30})?\\d[\\w!#$%&*+./?@^~-]{0,96}?)(?-i:[\\s\"'`,;<)\\x{80}-\\x{10ffff}]|\\.\\s|$)"
  check: assigned-password
  fallback: true
  # An OAuth client's secret goes to its token endpoint; a header or cookie is where a credential belongs.
  hosts: ["*"]
  places: ["body:client_secret", "header:cookie", "header:*secret*", "query:*secret*"]
  # The seeds that every manual of one-time passwords prints: "Hello!" and "1234567890" in base32.
  unless: "^(?:.{0,7}$|JBSWY3DPEHPK3PXP|GEZDGNBVGY3TQOJQ)"
  # The end of another word, or a part of an ARN or of a resource type's name.
  unlessAfter: '(?i)(?:\b(?:by|com|sur|mini)|render_?|:\d{12}:|\barn:[\w:-]*|AWS::[\w:]*)$'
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
    - "请设置 DB_PASSWORD=Wm{{alnum:12}}3v。"
    - "<Pass>Wm{{alnum:12}}3v</Pass>"
    - '<Pass encoding="base64">Wm{{alnum:12}}3v</Pass>'
    - "define('DB_PASSWORD', 'Wm{{alnum:12}}3v');"
    - "   11\t- name: DB_PASSWORD\n   12\t  value: Wm{{alnum:12}}3v\n"
    - "+  - name: DB_PASSWORD\n+    value: \"Wm{{alnum:12}}3v\"\n"
    - "7→password: >-\n8→  Wm{{alnum:12}}3v\n"
    - "A=1\0DB_PASSWORD=Wm{{alnum:12}}3v\0B=2"
    - "Set `DB_PASSWORD=Wm{{alnum:12}}3v` first."
    - '7,"{""password"": ""Wm{{alnum:12}}3v""}"'
    - "My password is Wm{{alnum:6}}#{{alnum:6}}3v. Please log in."
    - "ALTER USER ann IDENTIFIED WITH mysql_native_password BY 'Wm{{alnum:12}}3v';"
    - "ENV DB_PASSWORD Wm{{alnum:12}}3v\n"
    - "| **Password** | `Wm{{alnum:12}}3v` |"
    - "Config{password=Wm{{alnum:12}}3v, host=db}"
  nearMisses:
    - "password = os.environ['DB_PASSWORD']"
    - "password: ${DB_PASSWORD}"
    - "password: '{{ vault_db_password }}'"
    - "password = config.database.password2"
    - "PASSWORD=changeme123"
    - "password: settings!.adminPassword as string,"
    - ".reveal-password #field2-text {"
    - "/etc/passwd:ann:x:1001:1001:Ann:/home/ann:/bin/sh\n"
    - '<option value="password">{$i18n.t(''Pw'')}</option>'
    - "'password' => 'required|string|min:8|confirmed',"
    - 'ask("New password: "),E=n.retry2;!S;)n.mask=h,warn("'
    - '["readUserPassword","readUser2FaToken"]'
    - '    minipass: "npm:^7.0.4"'
    - '    random-password: "npm:^2.1.0"'
    - "second_pass = yaml.load(parts[1])\n"
    - "password: '#/components/schemas/NewPassword2'"
    - "password: 'ValidPass123!', newPassword: 'AnotherPass456!'"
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
  pattern: '\bmachine [\w.:-]+{{gap}}(?:login \S+{{gap}})?password ([!#-~]{8,})'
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
  starts:
    [
      mysql,
      "mariadb ",
      mongosh,
      mongodump,
      mongorestore,
      "sqlcmd ",
      "sshpass ",
      "redis-cli ",
      "docker login ",
      "az login ",
      ldapsearch,
      ldapadd,
      ldapmodify,
      "htpasswd -",
      "--password ",
      "-storepass ",
      "-keypass ",
      ConvertTo-SecureString,
    ]
  pattern: "(?:\\b(?:mysql(?:dump|admin)?|mariadb) (?:[^\\n|;]*? )?-p\
    |\\b(?:mongo(?:sh|dump|restore)|(?:docker|az) login) (?:[^\\n|;]*? )?-p |\\bsqlcmd (?:[^\\n|;]*? )?-P ?\
    |\\bredis-cli (?:[^\\n|;]*? )?-a |\\bldap(?:search|add|modify) (?:[^\\n|;]*? )?-w |\\bsshpass -p ?\
    |\\bhtpasswd -[Bc]*b[Bc]* [^\\s-]+ \\S+ |--password |-(?:store|key)pass |ConvertTo-SecureString (?:-String )?)\
    [\"']?([!#-&(-,.-;=-_a-~][!#-&(-_a-~]{7,127})"
  check: assigned-password
  examples:
    - "mysql -h db.example.com -u app -pWm{{alnum:12}}3v shop"
    - "sshpass -p 'Wm{{alnum:12}}3v' ssh build.example.com"
    - "redis-cli -h cache -a Wm{{alnum:12}}3v ping"
    - "docker login -u deploy -p Wm{{alnum:12}}3v registry.example.com"
    - "helm repo add shop https://charts.example.com --password Wm{{alnum:12}}3v"
    - "mongosh -u app -p Wm{{alnum:12}}3v"
    - "sqlcmd -S db -U sa -P 'Wm{{alnum:12}}3v'"
    - "az login --service-principal -u app -p Wm{{alnum:12}}3v --tenant shop"
    - "ldapsearch -D cn=admin -w Wm{{alnum:12}}3v"
    - "htpasswd -bc .htpasswd ann Wm{{alnum:12}}3v"
    - "keytool -list -storepass Wm{{alnum:12}}3v"
    - 'ConvertTo-SecureString "Wm{{alnum:12}}3v" -AsPlainText -Force'
  nearMisses:
    - "mysql -u root -pmy-secret-pw"
    - "aws connect create-user --password Pass@Word1"
    - "mysql -u root -p database_2024"
    - "  --password PASSWORD   the password to log in with"
    - "ConvertTo-SecureString $env:DB_PASS2 -AsPlainText"

- id: piped-password
  name: Password piped to a command
  contains: ["| sudo -S", "| chpasswd", "| sudo chpasswd", --password-stdin]
  pattern: 'echo ["'']?(?:[\w.-]+:)?([!#-&(-_a-~]{8,100})["'']? \| (?:sudo -S|(?:sudo )?chpasswd|[^\n|;]*--password-stdin)'
  check: assigned-password
  examples:
    - "echo 'ann:Wm{{alnum:12}}3v' | chpasswd"
    - 'echo "Wm{{alnum:12}}3v" | sudo -S ls'
    - "echo Wm{{alnum:12}}3v | docker login -u deploy --password-stdin"
  nearMisses:
    - 'echo "$REGISTRY_PASS2" | docker login -u deploy --password-stdin'
    - "echo 'root:changeme' | chpasswd"

# The password follows the user's name; in the last branch, a host or a URL comes first.
- id: login-password
  name: Password in a call that logs in
  starts:
    [
      "auth=(",
      "auth = (",
      "BasicAuth(",
      "DigestAuth(",
      ".login(",
      "NetworkCredential(",
      "getConnection(",
      "mysqli_connect(",
      "mysqli(",
    ]
  pattern: "(?:(?:auth ?= ?|(?:[Bb]asic|Digest)Auth|\\.login|NetworkCredential)\\(\
    |(?:getConnection|mysqli(?:_connect)?)\\([^\\n,()]{1,200}, ?)\
    [^\\n,()]{1,80}, ?[\"']([!#-&(-~]{8,128})[\"']"
  check: assigned-password
  hosts: ["*"]
  keepsPlaces: true
  examples:
    - 'requests.get(url, auth=("ann", "Wm{{alnum:12}}3v"))'
    - "HTTPBasicAuth(user, 'Wm{{alnum:12}}3v')"
    - 'server.login("ann@example.com", "Wm{{alnum:12}}3v")'
    - 'DriverManager.getConnection("jdbc:postgresql://db/shop", "ann", "Wm{{alnum:12}}3v")'
  nearMisses:
    - 'requests.get(url, auth=("user", "password123"))'
    - 'server.login("ann@example.com", password)'

# Redis, OpenLDAP, SNMP, Wi-Fi and Neo4j; then the word in other languages.
- id: setting-password
  name: password
  starts:
    [
      requirepass,
      masterauth,
      bindpw,
      rootpw,
      _pw,
      "server community ",
      "psk=",
      NEO4J_AUTH,
      passwort,
      kennwort,
      senha,
      contraseña,
      "mot de passe",
      пароль,
      Пароль,
      密码,
      密碼,
      パスワード,
      비밀번호,
    ]
  pattern: "(?:\\b(?:requirepass|masterauth|bindpw|rootpw|server community) |\\bpsk=|NEO4J_AUTH(?:=|: )\"?neo4j/\
    |(?i:_pw|passwort|kennwort|senha|contraseña|mot de passe|пароль|密码|密碼|パスワード|비밀번호)[\"']? ?[:=] ?)\
    [\"']?([!#-&(-,.-;?-_a-~][!#-&(-_a-~]{6,126}?[!#-&(-+\\--:<-_a-~])(?:[\"'`\\x{80}-\\x{10ffff}]|[,;]?(?:\\s|$))"
  check: assigned-password
  fallback: true
  hosts: ["*"]
  places: ["header:cookie"]
  examples:
    - "requirepass Wm{{alnum:12}}3v\n"
    - "network={\n  ssid=\"home\"\n  psk=\"Wm{{alnum:12}}3v\"\n}"
    - "DB_PW=Wm{{alnum:12}}3v\n"
    - "NEO4J_AUTH=neo4j/Wm{{alnum:12}}3v"
    - "Das Passwort: Wm{{alnum:12}}3v, bitte"
    - '{"senha": "Wm{{alnum:12}}3v"}'
    - "数据库密码：Wm{{alnum:12}}3v。"
    - "Пароль: Wm{{alnum:12}}3v"
  nearMisses:
    - "# requirepass foobared"
    - "NEO4J_AUTH=neo4j/password"
    - "user_pw = getpwnam(name2)"
    - "密码: <PASSWORD>"

# A line of /etc/shadow or passwd in the formats of crypt(5), of .htpasswd, or of a dump of Windows' accounts. A hash
# alone passes: fixtures and seed data are full of them.
- id: account-password-hash
  name: Password hash of a system account
  starts: [":$y$", ":$gy$", ":$7$", ":$2a$", ":$2b$", ":$2y$", ":$6$", ":$5$", ":$1$", ":$apr1$", ":aad3b435b51404ee"]
  pattern: ':(\$(?:g?y|2[aby]|[1567])\$[\w./$=]{24,200}):\d+:\d*:|:(\$apr1\$[\w./]{8}\$[\w./]{22})\r?(?:\n|$)|:aad3b435b51404eeaad3b435b51404ee:([0-9a-f]{32}):::'
  minEntropy: 3
  examples:
    - "root:$6${{alnum:16}}${{alnum:86}}:19700:0:99999:7:::"
    - "ann:$y$j9T${{alnum:22}}${{alnum:43}}:19700::::::"
    - "ann:$apr1${{alnum:8}}${{alnum:22}}\n"
    - "Administrator:500:aad3b435b51404ee{{}}aad3b435b51404ee:{{hex:32}}:::"
  nearMisses:
    - "ann:$2b$10${{alnum:53}}\n"
    - "daemon:*:19700:0:99999:7:::"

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
    - "legal_winner, thank: year_wave, sausage, worth_useful, legal: winner_thank, yellow"
    - "a local index, you must wait 24 hours before you can promote another index to be"
    - "abandon ability able about above absent absorb abstract absurd abuse access accident"

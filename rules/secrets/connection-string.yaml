- id: postgres-url-password
  name: Password in a PostgreSQL URL
  within: logins
  pattern: '(?i:(?:postgres(?:ql)?|postgis|cockroachdb|redshift)(?:\+\w+)?){{login}}'
  check: password
  # A port, and an `@` somewhere after it.
  unless: &port '(?i)^(?:\d{1,5}|\W*\w*port\w*\W?|%[ds])[/?#<>,;|)\]]'
  examples:
    - "postgresql://app:{{alnum:20}}@db.example.com/main"
    - "postgresql://shop:shop{{}}ping@db.example.com/main"
    - "postgresql://shop:Zk{{alnum:8}}@localhost:5432/shop"
    - "postgresql://app:Zk{{alnum:8}}%2F{{alnum:8}}%3D@db.example.com/main"
    - "postgresql://admin%40shop:{{alnum:8}}%3C{{alnum:8}}@shop.example.com/main"
  nearMisses:
    - "postgresql://app:${DB_PASSWORD}@db.example.com/main"
    - "postgresql://app@db.example.com:4000/main"
    - "postgresql://shop:shopping@localhost:5432/shop postgresql://shop:shopping@db/shop"
    - "postgresql://shop_db_user:shop_db_password@db.example.com/main"
    - "postgresql://db.example.com:5432/main?user=ann@example.com"

- id: mysql-url-password
  name: Password in a MySQL URL
  within: logins
  pattern: '(?i:(?:mysql[2x]?|mariadb)(?:\+\w+)?){{login}}'
  check: password
  unless: *port
  examples:
    - "mysql://app:{{alnum:20}}@db.example.com/main"
  nearMisses:
    - "mysql://app:${DB_PASSWORD}@db.example.com/main"
    - "mysql://app@db.example.com:4000/main"

- id: mongodb-url-password
  name: Password in a MongoDB URL
  within: logins
  pattern: '(?i:mongodb(?:\+srv)?){{login}}'
  check: password
  unless: *port
  examples:
    - "mongodb+srv://app:{{alnum:20}}@db.example.com/main"
  nearMisses:
    - "mongodb+srv://app:${DB_PASSWORD}@db.example.com/main"
    - "mongodb+srv://app@db.example.com:4000/main"

- id: redis-url-password
  name: Password in a Redis URL
  within: logins
  pattern: "(?i:rediss?|valkeys?){{login}}"
  check: password
  unless: *port
  examples:
    - "rediss://app:{{alnum:20}}@db.example.com/main"
  nearMisses:
    - "rediss://app:${DB_PASSWORD}@db.example.com/main"
    - "rediss://app@db.example.com:4000/main"

- id: amqp-url-password
  name: Password in a message broker URL
  within: logins
  pattern: "(?i:amqps?|mqtts?|nats|kafka){{login}}"
  check: password
  unless: *port
  examples:
    - "amqps://app:{{alnum:20}}@db.example.com/main"
  nearMisses:
    - "amqps://app:${DB_PASSWORD}@db.example.com/main"
    - "amqps://app@db.example.com:4000/main"

- id: database-url-password
  name: Password in a database URL
  within: logins
  pattern: '(?i:(?:mssql|sqlserver|oracle|clickhouse|snowflake|neo4j|bolt|cassandra|couchdb)(?:\+\w+)?){{login}}'
  check: password
  unless: *port
  examples:
    - "mssql+pyodbc://app:{{alnum:20}}@db.example.com/main"
  nearMisses:
    - "mssql+pyodbc://app:${DB_PASSWORD}@db.example.com/main"
    - "mssql+pyodbc://app@db.example.com:4000/main"

- id: url-password
  name: Password in a URL
  within: logins
  pattern: "(?i:https?|s?ftps?|ssh|smtps?|imaps?|ldaps?|socks5h?|wss){{login}}"
  check: password
  unless: *port
  examples:
    - "https://deploy:{{alnum:20}}@git.example.com/app.git"
    - "smtps://anna%40example.com:Zk{{alnum:8}}%23{{alnum:8}}@smtp.example.com:465"
    - "https://ann%40example.com:Zk{{alnum:18}}@wiki.example.com/"
  nearMisses:
    - "http://ann:s:3:c:r:e:t@example.com"
    - "https://aladdin:opensesame@example.com"
    - "http://proxyuser:proxypass@proxyhost:3128"
    - "https://abc:xyz@example.com/"
    - "http://example.com:8080?from=ann@example.com"
    - "http://localhost:5173/@vite/client http://localhost:$PORT/users/ann@example.com"
    - "https://shop.test,https://shop.test/login,ann@mail.test"
    - "git+ssh://git@github.com:acme/widgets.git@v1.2"

- id: jdbc-password
  name: Password in a JDBC URL
  starts: ["jdbc:"]
  pattern: 'jdbc:(?:oracle:\w+:\w+/([^\s@"'']{3,})@|[^\s"'']+?[?&;:](?i:password|pwd)=([^\s&;"''<]{3,}))'
  check: password
  examples:
    - "jdbc:postgresql://db.example.com/main?user=app&password={{alnum:20}}"
    - "jdbc:oracle:thin:app/{{alnum:20}}@db.example.com:1521/main"
    - "jdbc:mysql://db.example.com/main?user=app&password={{alnum:3000}}"
  nearMisses:
    - "jdbc:mysql://db.example.com/main?user=app&password=${DB_PASSWORD}"

- id: ado-password
  name: Password in an ADO.NET or ODBC connection string
  starts: ["Server=", "Data Source=", "Host=", "User ID=", "Uid="]
  pattern: '(?i:Server|Data Source|Host|User ID|Uid)=[^;"\n]+; ?(?:[A-Za-z ]{1,32}=[^;"\n]*; ?)*?(?i:Password|Pwd)=([^\s;"''<]{3,})'
  check: password
  examples:
    - "Server=tcp:db.example.com,1433;Database=main;User ID=app;Password={{alnum:20}};"
  nearMisses:
    - "Server=db.example.com;User ID=app;Password=${DB_PASSWORD};"
    - "Server=db.example.com;Integrated Security=true;"

# The emulators' fixed keys open nothing.
- id: azure-storage-key
  name: Azure Storage or Cosmos DB account key
  starts: ["AccountKey="]
  pattern: "(?i:AccountKey)=([A-Za-z0-9+/]{64,}={0,2})"
  unless: "^(?:Eby8vdM02xNO|C2y6yDjf5/R)"
  examples:
    - "AccountName=media;AccountKey={{base64:86}}==;EndpointSuffix=core.windows.net"
  nearMisses:
    - "AccountName=media;AccountKey=<key>"
    - "AccountKey=Eby8vdM02xNO{{base64:74}}=="

- id: azure-shared-access-key
  name: Azure Service Bus, Event Hubs or IoT Hub key
  starts: ["SharedAccessKey="]
  pattern: "SharedAccessKey=([A-Za-z0-9+/]{32,}={0,2})"
  examples:
    - "SharedAccessKeyName=send;SharedAccessKey={{base64:43}}="
  nearMisses:
    - "SharedAccessKeyName=RootManageSharedAccessKey;SharedAccessKey=<key>"

- id: google-api-key
  name: Google API key
  starts: [AIza]
  pattern: 'AIza[\w-]{27,}'
  unless: "^AIza(?:[a-z_-]+|[A-Z_-]+)$"
  hosts: ["*.googleapis.com"]
  places: [query:key]
  variables: [GOOGLE_*, GEMINI_*]
  examples:
    - "AIzaSy{{base64url:33}}"
  nearMisses:
    - "AIzaput-your-own-value-here-and"

- id: google-auth-key
  name: Google API key bound to a service account
  starts: [AQ.]
  pattern: '\bAQ\.[\w-]{38,}'
  minEntropy: 4
  hosts: ["*.googleapis.com"]
  places: [query:key]
  examples:
    - "AQ.Ab8{{base64url:47}}"
  nearMisses:
    - "FAQ.Answers_to_the_questions_that_people_ask_most"

- id: google-oauth-token
  name: Google OAuth access token
  starts: [ya29.]
  pattern: 'ya29\.(?:[a-z]\.)?[\w-]{30,}(?:\.[\w-]{20,})*'
  unless: '^ya29\.(?:[a-z_-]+|[A-Z_-]+)$'
  hosts:
    - "*.googleapis.com"
    - accounts.google.com
    - gcr.io
    - "*.gcr.io"
    - "*.pkg.dev"
    - source.developers.google.com
  places: [query:access_token, body:access_token, body:token]
  variables: [GOOGLE_*, GEMINI_*, CLOUDSDK_AUTH_ACCESS_TOKEN]
  # Not Storage or Drive, which keep a body as a file.
  endpoints: &endpoints '^(?:oauth2\.googleapis\.com/|accounts\.google\.com/o/oauth2/|www\.googleapis\.com/oauth2/v\d/)\w+$'
  examples:
    - "ya29.a0{{base64url:160}}"
    - "ya29.c.{{base64url:200}}"
  nearMisses:
    - "ya29.put-your-own-value-here-and-keep-it-safe"

- id: google-refresh-token
  name: Google OAuth refresh token
  starts: ["1//0"]
  pattern: '\b1//0[\w-]{40,}'
  minEntropy: 4
  hosts: &hosts [oauth2.googleapis.com, accounts.google.com, www.googleapis.com]
  places: [body:refresh_token, body:token]
  endpoints: *endpoints
  examples:
    - "1//0{{base64url:99}}"
  nearMisses:
    - "1//0"
    - "{{alpha:12}}1//0{{alnum:50}}"

- id: google-client-secret
  name: Google OAuth client secret
  starts: [GOCSPX-]
  pattern: 'GOCSPX-[\w-]{21,}'
  unless: "^GOCSPX-(?:[a-z_-]+|[A-Z_-]+)$"
  hosts: *hosts
  places: [body:client_secret]
  examples:
    - "GOCSPX-{{base64url:28}}"
  nearMisses:
    - "GOCSPX-put-your-own-value-here"

- id: firebase-server-key
  name: Firebase Cloud Messaging server key
  contains: [":APA91b"]
  pattern: 'AAAA[\w-]{7}:APA91b[\w-]{100,}'
  hosts: [fcm.googleapis.com]
  examples:
    - "AAAA{{base64url:7}}:APA91b{{base64url:134}}"
  nearMisses:
    - "{{hex:22}}:APA91b{{base64url:134}}"

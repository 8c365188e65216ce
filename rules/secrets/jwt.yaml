- id: jwt
  name: JSON Web Token
  starts: [eyJ, eyA, ewo]
  pattern: 'e(?:yJ|yA|wo)[\w-]{10,}={0,2}\.[\w-]{3,}={0,2}\.[\w-]{20,}'
  check: jwt
  # It has no fixed issuer: it passes anywhere as a bearer token, a cookie or a URL's signature.
  hosts: ["*"]
  places:
    - header:cookie
    - header:*token*
    - header:*auth*
    - header:*jwt*
    - header:apikey
    - header:sec-websocket-protocol
    - query:*token*
    - query:*sig*
    - query:*jwt*
    - query:*auth*
    - query:code
    - query:state
    - body:*token*
    - body:*assertion*
  sample: '\.(?:SflKxwRJSMeK|KMUFsIDTnFmy|TJVA95OrM7E2|dBjftJeZ4CVP)[\w-]{31}$'
  examples:
    - "eyJhbGciOiJIUzI1NiJ9{{}}.eyJzdWIiOiI{{base64url:40}}.{{base64url:43}}"
    - "eyJhbGciOiJIUzI1NiIs{{}}InR5cCI6IkpXVCJ9{{}}.eyJzdWIiOiIxMjM0NTY3ODkwIiwi{{}}bmFtZSI6IkpvaG4gRG9lIiwi{{}}aWF0IjoxNTE2MjM5MDIyfQ{{}}.SflKxwRJSMeKKF2QT4fw{{}}pMeJf36POk6yJV_adQssw5c"
    - "eyAKImFsZyI6IkhTMjU2In0{{}}.eyJzdWIiOiI{{base64url:40}}.{{base64url:43}}"
  nearMisses:
    - "eyJ2ZXJzaW9uIjozLCJ{{base64url:60}}"
    - "eyJhbGciOiJub25lIn0{{}}.eyJzdWIiOiI{{base64url:40}}."

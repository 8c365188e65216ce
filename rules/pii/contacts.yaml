# One address or number is ordinary; a list of them is somebody's customers.
- id: email-list
  name: list of e-mail addresses
  kind: personal
  within: addresses
  pattern: '[A-Za-z0-9][\w.+%-]*@(?:[A-Za-z0-9][A-Za-z0-9-]*\.)+[A-Za-z]{2,12}\b'
  list: 10
  # Mailboxes of machines and roles, masked ones and those made of stock words are nobody's. Then gi-docgen's links,
  # message ids, packages' versions, stack frames, and names of algorithms, lists, pictures and units.
  unless: '(?i)noreply|no-reply|^(?:(?:git|(?:host|post|web)master|admin(?:istrator)?|root|abuse|x{3,}|e?mail|address|user|first|last|name|test|example|foo|bar|baz)[._+-]?)+@|^(?:class|struct|iface|enum|flags|method|func|ctor|vfunc|signal|property)@|\d\.\d{8}|\d{8}\.\d|@openssh\.com$|@\d+(?:x|\.\d+)\.|@(?:lists?|vger)\.|\.(?:png|jpe?g|svg|[cm]?[jt]sx?|bundle|json|patch|service|socket|target|timer|slice|html)$'
  # Credits follow a word that says so, or stand in angle brackets in a comment, an indented block, a JSON string,
  # a manual page's list or one of git's logs. An owner's word covers only its own value: customers have owners too.
  unlessAfter: "(?i)(?:(?:author|committer|tagger|maintainer|contributor|copyright|uploader|publisher\
    |owners?:[ \\t]*\\r?\\n|_npmUser|-by:|thanks|\\n=item|\\(c\\)|©|commit [0-9a-f]{7})(?s:.)*\
    |owners?\"?:\\s*(?:\\{[^}]*|\\[[^\\]]*|\"?[^\"\\n]*)\
    |(?:\\n(?:[ \\t]*[*#/=.%;-]|[ \\t]+[^\\s\\d]| +\\d+\\t)[^\\n]*|\"\\pL[^\"\\n<]*\
    |\\n(?:\\.IP [^\\n]*\\n|\\\\& )[^\\n]*|\\b[0-9a-f]{7,40} [^\\n]*|\\n {6}[^\\n]*\\n\\n[^\\n]*)<\
    |\\((?:<|E<lt>)?|://[^\\s/]*|mailto:)$"
  unlessFile: '(?i)(?:^|/)\.?(?:authors|readme\.debian|contributors|maintainers|thanks|credits|changelog|changes|history|news|mailmap|codeowners|copyright|copying|licen[cs]e|notice|metadata|pkg-info|package(?:-lock)?\.json|composer\.(?:json|lock)|pom\.xml)\b[^/]*$'
  examples:
    - "{{alpha:6}}@mail.test,{{alpha:6}}@mail.test,{{alpha:6}}@mail.test,{{alpha:6}}@mail.test,{{alpha:6}}@mail.test,{{alpha:6}}@mail.test,{{alpha:6}}@mail.test,{{alpha:6}}@mail.test,{{alpha:6}}@mail.test,{{alpha:6}}@mail.test"
    - "user0@example.com,user1@example.com,user2@example.com,user3@example.com,user4@example.com,user5@example.com,user6@example.com,user7@example.com,user8@example.com,user9@example.com"
  nearMisses:
    - "Write to {{alpha:6}}@mail.test or {{alpha:6}}@mail.test."
    - "xxx@mail.test,xxxx@mail.test,xxxxx@mail.test,xxxxxx@mail.test,xxxxxxx@mail.test,xxxxxxxx@mail.test,xxxxxxxxx@mail.test,xxxxxxxxxx@mail.test,xxxxxxxxxxx@mail.test,xxxxxxxxxxxx@mail.test"
    - "email@{{alpha:4}}.test,firstname.lastname@{{alpha:4}}.test,user@{{alpha:4}}.test,username@{{alpha:4}}.test,test@{{alpha:4}}.test,first+last@{{alpha:4}}.test,admin@{{alpha:4}}.test,foo.bar@{{alpha:4}}.test,root@{{alpha:4}}.test,name@{{alpha:4}}.test"

- id: phone-list
  name: list of phone numbers
  kind: personal
  within: numbers
  pattern: '\+[1-9]\d{9,13}\b|\+[1-9]\d{0,2}[ -]\(?\d{1,5}\)?(?:[ .-]\d{2,8}){1,4}\b|\(\d{2,3}\) ?\d{3,5}-\d{4}\b|\b[2-9]\d\d-\d{3}-\d{4}\b'
  check: phone
  list: 10
  examples:
    - "+1 415 555 {{digits:4}};+1 416 555 {{digits:4}};+1 417 555 {{digits:4}};+44 20 7946 {{digits:4}};(418) 555-{{digits:4}};(11) 95555-{{digits:4}};419-555-{{digits:4}};+49305555{{digits:4}};+1 420 555 {{digits:4}};+1 421 555 {{digits:4}}"
  nearMisses:
    - "Call +1 415 555 {{digits:4}}."

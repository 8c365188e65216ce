# National ids of the Americas. A number that has no punctuation of its own needs a context word.
# A short context word counts at the start of a word, after an underscore or as a camel-case hump, and needs an end.

- id: us-ssn
  name: US Social Security number
  kind: personal
  within: numbers
  pattern: '\b[0-8]\d\d-\d\d-\d{4}\b'
  check: us-ssn
  sample: "^(?:123[ -]?45[ -]?6789|078[ -]?05[ -]?1120|219[ -]?09[ -]?9999)$"
  unless: "^111[ -]?22[ -]?3333$"
  examples:
    - "536-7{{}}1-2754"
    - "Jane Doe,214-0{{}}6-3247,Ohio"
    - "536–7{{}}1–2754"
  nearMisses:
    - "000-12-3456"
    - "666-12-3456"
    - "912-34-5678"
    - "536-00-1234"
    - "536-12-0000"
    - "415-555-0132"
    - "7-536-0{{}}8-1520-12"

# Most nine-digit numbers are valid, and network code calls a session `ssn`, so `ssn.` and `ssn->` do not count.
- id: us-ssn-labelled
  name: US Social Security number
  kind: personal
  starts: [ssn, _ssn, social]
  pattern: "(?:(?:\\b|_)(?i:ssn)|Ssn|SSN|(?i:social[ _-]?security))(?i:s|number|num|no)?\
    [^0-9A-Za-z.-](?:[^0-9\\n]{0,24}[\\W_])?(\\d{9}|\\d{3} \\d\\d \\d{4})\\b"
  check: us-ssn
  sample: "^(?:123[ -]?45[ -]?6789|078[ -]?05[ -]?1120|219[ -]?09[ -]?9999)$"
  unless: "^111[ -]?22[ -]?3333$"
  examples:
    - "SSN: 53622{{}}4810"
    - 'customer_ssn = "536 3{{}}8 8079"'
    - '{"userSsn":"21481{{}}2386"}'
    - "My social security number is 21403{{}}7704."
  nearMisses:
    - "53615{{}}4732"
    - "addressNumber: 53669{{}}1067"
    - "ssn->seq = 53651{{}}6139;"
    - "ssn: 000123456"

- id: br-cpf
  name: Brazilian CPF
  kind: personal
  within: numbers
  pattern: '\b\d{3}\.\d{3}\.\d{3}-\d\d\b'
  check: br-cpf
  sample: '^(?:123\.?456\.?789-?09|111\.?444\.?777-?35|529\.?982\.?247-?25)$'
  examples:
    - "826.7{{}}96.67{{}}9-05"
  nearMisses:
    - "685.8{{}}73.73{{}}5-25"
    - "111.111.111-11"

- id: br-cpf-labelled
  name: Brazilian CPF
  kind: personal
  starts: [cpf]
  pattern: '(?i:cpf)[^0-9\n]{0,24}[\W_](\d{3} ?\d{3} ?\d{3}[ /-]?\d\d)\b'
  check: br-cpf
  sample: '^(?:123\.?456\.?789-?09|111\.?444\.?777-?35|529\.?982\.?247-?25)$'
  examples:
    - "CPF 97315{{}}955542"
    - '{"userCpf": "91161{{}}022740"}'
    - "cpf_cliente=31547{{}}9355-{{}}02"
  nearMisses:
    - "20489{{}}612156"
    - "cpf: 10415{{}}413288"
    - "cpf: 22222222222"

# Since July 2026 the first twelve places may hold letters.
- id: br-cnpj
  name: Brazilian CNPJ
  kind: personal
  within: numbers
  pattern: '\b[0-9A-Z]{2}\.[0-9A-Z]{3}\.[0-9A-Z]{3}/[0-9A-Z]{4}-\d\d\b'
  check: br-cnpj
  sample: '^(?:11\.?222\.?333/?0001-?81|12\.?345\.?678/?0001-?95|12\.?ABC\.?345/?01DE-?35)$'
  examples:
    - "81.85{{}}6.983{{}}/0001{{}}-64"
    - "V7.IP{{}}5.1EJ{{}}/H0R7{{}}-80"
  nearMisses:
    - "25.14{{}}4.318{{}}/0001{{}}-64"
    - "00.000.000/0000-00"

- id: br-cnpj-labelled
  name: Brazilian CNPJ
  kind: personal
  starts: [cnpj]
  pattern: '(?i:cnpj)[^0-9\n]{0,24}[\W_]([0-9A-Z]{8}/?[0-9A-Z]{4}-?\d\d)\b'
  check: br-cnpj
  sample: '^(?:11\.?222\.?333/?0001-?81|12\.?345\.?678/?0001-?95|12\.?ABC\.?345/?01DE-?35)$'
  examples:
    - "CNPJ: 16993{{}}53600{{}}0195"
    - 'empresaCnpj = "PT1F8{{}}5FBF4{{}}B676"'
  nearMisses:
    - "82694{{}}53800{{}}0108"
    - "cnpj: 22574{{}}26400{{}}0179"

# "sin" is also a function and a Spanish word, so the number must follow it closely.
- id: ca-sin
  name: Canadian Social Insurance Number
  kind: personal
  starts: ["sin ", "sin:", "sin=", 'sin"', "sin'", "sin#", "sin>", sin_, sin-, sinn, _sin, social, assurance]
  pattern: "(?:(?:(?:\\b|_)(?i:sin)|Sin)(?i:[ _-]?(?:number|num|no\\.?))?(?: is |[\"']? ?[:=#>][ \"':]{0,4})|\\bSIN \
    |(?i:social[ _-]?insurance|assurance[ _-]?sociale)[^0-9\\n]{0,24}[\\W_])\
    (\\d{3}[ -]?\\d{3}[ -]?\\d{3})\\b"
  check: ca-sin
  examples:
    - "SIN 562 2{{}}20 616"
    - '"employee_sin": "26275{{}}9657"'
    - "Social Insurance Number: 795-3{{}}56-930"
  nearMisses:
    - "sin(57581{{}}5220)"
    - "basin: 51904{{}}5942"
    - "single = 52917{{}}1043"
    - "SIN: 58095{{}}9697"

- id: mx-curp
  name: Mexican CURP
  kind: personal
  within: numbers
  pattern: '\b[A-Z]{4}\d{6}[HMX][A-Z]{5}[0-9A-Z]\d\b'
  check: mx-curp
  examples:
    - "ROVL8{{}}20117{{}}MJCDR{{}}C08"
  nearMisses:
    - "ROVL8{{}}40317{{}}MJCDR{{}}C05"

- id: cl-rut
  name: Chilean RUT
  kind: personal
  within: numbers
  pattern: '\b[1-9]\d\.\d{3}\.\d{3}-[0-9K]\b'
  check: cl-rut
  sample: '^12\.?345\.?678-?5$'
  examples:
    - "14.52{{}}6.925{{}}-3"
    - "12.09{{}}8.280{{}}-K"
  nearMisses:
    - "16.18{{}}1.217{{}}-2"

- id: cl-rut-labelled
  name: Chilean RUT
  kind: personal
  starts: [rut, _rut]
  pattern: "(?:(?:\\b|_)(?i:rut)|Rut|RUT)\
    (?i:s|number|num|no|nr)?[\\W_](?:[^0-9\\n]{0,24}[\\W_])?\
    (\\d\\d?\\.?\\d{3}\\.?\\d{3}-?[0-9Kk])\\b"
  check: cl-rut
  sample: '^12\.?345\.?678-?5$'
  examples:
    - "RUT: 15272{{}}161-7"
    - 'cliente_rut = "9.384{{}}.422-k"'
  nearMisses:
    - "truth: 15979{{}}896-8"
    - "rut: 11122{{}}375-8"

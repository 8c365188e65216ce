# The value is the whole table from the heading on, so that a redaction takes every row.
- id: national-id-column
  name: column of national ids
  kind: personal
  starts: [ssn, social_sec, "social sec", cpf, cnpj, dni, bsn, pesel, personnummer, tckn, nhs, nino, tfn, aadha, nric]
  pattern: "(?i:(?:ssn|social[ _]security|cpf|cnpj|dni|bsn|pesel|personnummer|tckn|nhs|nino|tfn|aadhaa?r|nric)\
    (?:[ _]?(?:number|no))?)\"?(?:[,;\\t][^\\n]{0,300})?\\r?(?:\\n[^\\n]*\\d{3}[^\\n]*){2,}"
  check: id-column
  examples:
    - "name,ssn,city\nAnn,53622{{}}4810,Reno\nBob,21481{{}}2386,Erie\n"
    - "nome;CPF\r\nAna;97315{{}}955542\r\nRui;91161{{}}022740\r\n"
    - "nome;cnpj\nAna;16993{{}}536/0001-95\nRui;81856{{}}983/0001-64\n"
  nearMisses:
    - "order,ssn,city\n53622{{}}4810,,Reno\n21481{{}}2386,,Erie\n"
    - "nome;CPF\nAna;10415{{}}413288\nRui;22222222222\n"

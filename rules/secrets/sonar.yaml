- id: sonarqube-token
  name: SonarQube token
  starts: [squ_, sqp_, sqa_]
  pattern: '\b(?:squ|sqp|sqa)_[a-f0-9]{40}\b'
  hosts: &hosts [sonarcloud.io, "*.sonarcloud.io", sonarqube.us, "*.sonarqube.us"]
  examples:
    - "squ_{{hex:40}}"
    - "sqa_{{hex:40}}"
  nearMisses:
    - "squ_{{hex:12}}"

- id: sonarcloud-token
  name: SonarQube Cloud token
  starts: [sonar]
  pattern: '(?i:sonar[\w.-]{0,24}(?:token|login)){{assigned}}([a-f0-9]{40})\b'
  minEntropy: 2
  hosts: *hosts
  examples:
    - "SONAR_TOKEN={{hex:40}}"
    - '"sonar_token": "{{hex:40}}"'
  nearMisses:
    - 'sonar_revision = "{{hex:40}}"'

- id: sonarcloud-organization-token
  name: SonarQube Cloud scoped organization token
  starts: [sqco_]
  pattern: "sqco_[A-Za-z0-9]{44,}"
  hosts: *hosts
  examples:
    - "sqco_{{alnum:59}}"
  nearMisses:
    - "sqco_{{alnum:8}}"
  source: https://docs.sonarsource.com/sonarqube-cloud/administering-sonarcloud/scoped-organization-tokens

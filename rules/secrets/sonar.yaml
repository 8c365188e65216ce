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
  pattern: '(?i:sonar[\w.-]{0,24}(?:token|login))["''\] ]*[:=]+>?[ "'']*([a-f0-9]{40})\b'
  minEntropy: 2
  hosts: *hosts
  examples:
    - "SONAR_TOKEN={{hex:40}}"
    - '"sonar_token": "{{hex:40}}"'
  nearMisses:
    - 'sonar_revision = "{{hex:40}}"'

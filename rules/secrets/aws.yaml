# A key ID and a session token are useless without the secret key, so they may reach customers' hosts too.
# GitHub and Quay redirect downloads to presigned URLs on their own hosts.
- id: aws-access-key-id
  name: AWS access key ID
  starts: [AKIA, ASIA, ABIA, ACCA]
  pattern: 'AKIA[A-Z0-9]{16}|\b(?:AKIA[A-Z0-9]{12,15}|(?:ASIA|ABIA|ACCA)[A-Z0-9]{16})\b'
  # A gene, or every fifth character of a source map.
  unless: "^[ACGT]+$|AAA.*AAA"
  sample: EXAMPLE
  hosts:
    - "*.amazonaws.com"
    - "*.amazonaws.com.cn"
    - "*.api.aws"
    - objects.githubusercontent.com
    - github-cloud.githubusercontent.com
    - "*.quay.io"
  places: [query:X-Amz-Credential, query:AWSAccessKeyId, body:X-Amz-Credential, body:AWSAccessKeyId, body:policy]
  variables: [AWS_ACCESS_KEY_ID, AWS_ACCESS_KEY]
  examples:
    - "AKIA{{[234567]:1}}{{base32:15}}"
    - "AKIA{{}}IOSFODNN7{{}}EXAMPLE"
  nearMisses:
    - "ASIA_PACIFIC_REGION_NAMES"
    - "ACCA{{[ACGT]:16}}"
    - "CAAA,CAAK,CAAI,CAAA,CAAA,CAAA,CAAC,CAAK,CAAA,CAAA,CAAA,CAAA,CAAC,CAAO,CAAA,CAAA,CAAA,CAAA,CAAA,CAAA,CAAA,"

# Found by its name, or by following a key ID as in the console's CSV file. It signs requests and is never sent.
- id: aws-secret-access-key
  name: AWS secret access key
  starts:
    - aws_secret
    - aws-secret
    - aws.secret
    - awssecret
    - "aws secret"
    - secret_access
    - secret-access
    - secretaccess
    - "secret access"
    - AKIA
  pattern: '(?:(?i:(?:aws[ _.-]?secret|secret[ _-]?access)(?:[ _.-]?(?:access|key))*)(?: \[\w+\])?(?:{{assigned}}|["'':=,]*\s+["'']?)|AKIA[A-Z0-9]{16}["''\s,:]{1,6})([A-Za-z0-9+/]{40})(?:[^\w+/]|$)'
  minEntropy: 3.5
  unless: "^(?:[A-Z]?[a-z]{2,}|/)+$"
  sample: "EXAMPLEKEY$"
  examples:
    - "aws_secret_access_key = {{base64:40}}"
    - '"SecretAccessKey": "wJalrXUtnFEMI{{}}/K7MDENG/{{}}bPxRfiCY{{}}EXAMPLEKEY"'
  nearMisses:
    - 'aws_secret_access_key = os.environ["AWS_SECRET_ACCESS_KEY"]'
    - "checksum = {{base64:40}}"

- id: aws-session-token
  name: AWS session token
  starts:
    - IQoJb3JpZ2lu
    - FwoGZXIvYXdz
    - FQoGZXIvYXdz
    - FQoDYXdz
    - AQoDYXdz
    - aws_session_token
    - aws_security_token
    - sessiontoken
  pattern: "(?:IQoJb3JpZ2lu|F[wQ]oGZXIvYXdz|[AF]QoDYXdz)[A-Za-z0-9+/]{80,}={0,2}|(?:(?i:aws_se(?:ssion|curity)_token)|SessionToken){{assigned}}([A-Za-z0-9+/]{100,}={0,2})"
  sample: EXAMPLE
  hosts: ["*.amazonaws.com", "*.amazonaws.com.cn", "*.api.aws"]
  places: [header:x-amz-security-token, query:X-Amz-Security-Token, body:X-Amz-Security-Token, body:policy]
  variables: [AWS_SESSION_TOKEN, AWS_SECURITY_TOKEN]
  examples:
    - "IQoJb3JpZ2lu{{base64:400}}"
    - "AWS_SESSION_TOKEN={{base64:356}}"
  nearMisses:
    - "AWS_SESSION_TOKEN=$TOKEN"

- id: aws-bedrock-api-key
  name: Amazon Bedrock long-term API key
  starts: [ABSK]
  pattern: 'ABSKQmVkcm9ja0FQSUtleS[A-Za-z0-9+/]{60,}={0,2}|\bABSK[A-Za-z0-9+/]{100,}={0,2}'
  minEntropy: 4.5
  # A bearer key, so not all of amazonaws.com: customers' servers, gateways and buckets have names there.
  hosts: &hosts
    - bedrock.{region}.amazonaws.com
    - bedrock-fips.{region}.amazonaws.com
    - bedrock-runtime.{region}.amazonaws.com
    - bedrock-runtime-fips.{region}.amazonaws.com
    - bedrock.{region}.api.aws
    - bedrock-runtime.{region}.api.aws
    - bedrock-mantle.{region}.api.aws
    - "*.bedrock.{region}.vpce.amazonaws.com"
    - "*.bedrock-fips.{region}.vpce.amazonaws.com"
    - "*.bedrock-runtime.{region}.vpce.amazonaws.com"
    - "*.bedrock-runtime-fips.{region}.vpce.amazonaws.com"
    - "*.bedrock-mantle.{region}.vpce.amazonaws.com"
  variables: [AWS_*, BEDROCK_*, AWS_BEARER_TOKEN_BEDROCK]
  examples:
    - "ABSK{{}}QmVkcm9ja0FQSUtleS{{base64:110}}"
    - "ABSK{{base64:128}}"
  nearMisses:
    - "ABSK{{base64:20}}"

- id: aws-bedrock-short-term-key
  name: Amazon Bedrock short-term API key
  starts: [bedrock-api-key-]
  pattern: "bedrock-api-key-[A-Za-z0-9+/]{60,}={0,2}"
  hosts: *hosts
  examples:
    - "bedrock-api-key-{{base64:400}}"
  nearMisses:
    - "bedrock-api-key-{{base64:8}}"

- id: aws-claude-platform-api-key
  name: Claude Platform on AWS API key
  starts: [AEAAQWVhQXBpS2V5, aws-external-anthropic-api-key-]
  pattern: "(?:AEAAQWVhQXBpS2V5|aws-external-anthropic-api-key-)[A-Za-z0-9+/]{60,}={0,2}"
  hosts:
    - aws-external-anthropic.{region}.api.aws
    - "*.aws-external-anthropic.{region}.vpce.amazonaws.com"
  variables: [AWS_*, ANTHROPIC_AWS_API_KEY]
  examples:
    - "AEAA{{}}QWVhQXBpS2V5{{base64:110}}"
    - "aws-external-anthropic-api-key-{{base64:400}}"
  nearMisses:
    - "aws-external-anthropic-api-key-{{base64:8}}"

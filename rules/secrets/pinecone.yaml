- id: pinecone-api-key
  name: Pinecone API key
  starts: [pcsk_]
  pattern: "pcsk_[A-Za-z0-9]{4,8}_[A-Za-z0-9]{44,}"
  hosts: ["*.pinecone.io"]
  examples:
    - "pcsk_{{alnum:6}}_{{alnum:63}}"
  nearMisses:
    - "pcsk_your_key"

- id: pinecone-legacy-api-key
  name: Pinecone legacy API key
  starts: [pinecone]
  pattern: '(?i:pinecone[\w.-]{0,24}key){{assigned}}([a-f0-9]{8}(?:-[a-f0-9]{4}){3}-[a-f0-9]{12})\b'
  minEntropy: 2
  hosts: ["*.pinecone.io"]
  examples:
    - "PINECONE_API_KEY={{uuid}}"
    - '"pinecone_api_key": "{{uuid}}"'
  nearMisses:
    - 'pinecone_revision = "{{uuid}}"'

- id: wandb-api-key
  name: Weights & Biases API key
  starts: [wandb_v1_]
  pattern: 'wandb_v1_\w{58,}'
  hosts: ["*.wandb.ai"]
  examples:
    - "wandb_v1_{{alnum:77}}"
  nearMisses:
    - "wandb_v1_{{alnum:8}}"

- id: wandb-legacy-api-key
  name: Weights & Biases legacy API key
  starts: [wandb]
  pattern: '(?i:wandb[\w.-]{0,24}key){{assigned}}([a-f0-9]{40})\b'
  minEntropy: 2
  hosts: ["*.wandb.ai"]
  examples:
    - "WANDB_API_KEY={{hex:40}}"
    - '"wandb_api_key": "{{hex:40}}"'
  nearMisses:
    - 'wandb_revision = "{{hex:40}}"'

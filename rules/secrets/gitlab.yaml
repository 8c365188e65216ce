- id: gitlab-pat
  name: GitLab access token
  starts: [glpat-]
  pattern: 'glpat-[\w-]{15,}(?:\.(?:[0-9a-z]{2}\.)?[0-9a-z]{9}\b)?'
  unless: "^glpat-(?:[a-z_-]+|[A-Z_-]+)$"
  hosts: [gitlab.com, "*.gitlab.com"]
  places: [query:private_token, query:access_token]
  examples:
    - "glpat-{{base64url:20}}"
    - "glpat-{{base64url:44}}.01.{{lower:9}}"
    - "glpat-{{base64url:44}}.{{lower:9}}"
  nearMisses:
    - "glpat-put-your-own-value-here"
  source: https://gitlab.com/gitlab-org/gitlab/-/issues/342327

- id: gitlab-deploy-token
  name: GitLab deploy token
  starts: [gldt-]
  pattern: 'gldt-[\w-]{15,}(?:\.[0-9a-z]{2}\.[0-9a-z]{9})?'
  unless: "^gldt-(?:[a-z_-]+|[A-Z_-]+)$"
  hosts: [gitlab.com, "*.gitlab.com"]
  places: [header:deploy-token]
  examples:
    - "gldt-{{base64url:20}}"
  nearMisses:
    - "gldt-put-your-own-value-here"

- id: gitlab-runner-token
  name: GitLab runner token
  starts: [glrt-, glrtr-]
  pattern: '(?:glrt|glrtr)-[\w-]{15,}(?:\.(?:[0-9a-z]{2}\.)?[0-9a-z]{9}\b)?'
  unless: "^(?:glrt|glrtr)-(?:[a-z_-]+|[A-Z_-]+)$"
  hosts: [gitlab.com, "*.gitlab.com"]
  places: [body:token, header:runner-token]
  # Not a project's hooks, whose `token` is sent on to any URL.
  endpoints: &endpoints '^[^/]+/api/v4/(?:runners(?:/\w+)?|jobs/\w+|projects/[^/]+/(?:ref/[^/]+/)?trigger/pipeline)$'
  examples:
    - "glrt-{{base64url:20}}"
    - "glrtr-{{base64url:20}}"
  nearMisses:
    - "glrt-put-your-own-value-here"
  source: https://gitlab.com/gitlab-org/gitlab/-/issues/383198

- id: gitlab-job-token
  name: GitLab CI job token
  starts: [glcbt-]
  pattern: 'glcbt-[\w-]{15,}(?:\.[0-9a-z]{2}\.[0-9a-z]{9})?'
  unless: "^glcbt-(?:[a-z_-]+|[A-Z_-]+)$"
  hosts: [gitlab.com, "*.gitlab.com"]
  places: [header:job-token, body:token, query:job_token]
  endpoints: *endpoints
  examples:
    - "glcbt-{{base64url:20}}"
  nearMisses:
    - "glcbt-put-your-own-value-here"
  source: https://gitlab.com/gitlab-org/gitlab/-/merge_requests/140159

- id: gitlab-trigger-token
  name: GitLab pipeline trigger token
  starts: [glptt-]
  pattern: 'glptt-[\w-]{15,}(?:\.[0-9a-z]{2}\.[0-9a-z]{9})?'
  unless: "^glptt-(?:[a-z_-]+|[A-Z_-]+)$"
  hosts: [gitlab.com, "*.gitlab.com"]
  places: [body:token, query:token]
  endpoints: *endpoints
  examples:
    - "glptt-{{base64url:40}}"
  nearMisses:
    - "glptt-put-your-own-value-here"
  source: https://gitlab.com/gitlab-org/gitlab/-/merge_requests/95968

- id: gitlab-oauth-secret
  name: GitLab OAuth application secret
  starts: [gloas-]
  pattern: 'gloas-[\w-]{30,}(?:\.[0-9a-z]{2}\.[0-9a-z]{9})?'
  unless: "^gloas-(?:[a-z_-]+|[A-Z_-]+)$"
  hosts: [gitlab.com, "*.gitlab.com"]
  places: [body:client_secret]
  examples:
    - "gloas-{{base64url:64}}"
  nearMisses:
    - "gloas-put-your-own-value-here-and-keep"

- id: gitlab-agent-token
  name: GitLab agent for Kubernetes token
  starts: [glagent-]
  pattern: 'glagent-[\w-]{30,}(?:\.[0-9a-z]{2}\.[0-9a-z]{9})?'
  unless: "^glagent-(?:[a-z_-]+|[A-Z_-]+)$"
  hosts: [gitlab.com, "*.gitlab.com"]
  examples:
    - "glagent-{{base64url:50}}"
  nearMisses:
    - "glagent-put-your-own-value-here-and-keep"

- id: gitlab-feed-token
  name: GitLab feed token
  starts: [glft-]
  pattern: 'glft-[\w-]{15,}(?:\.[0-9a-z]{2}\.[0-9a-z]{9})?'
  unless: "^glft-(?:[a-z_-]+|[A-Z_-]+)$"
  hosts: [gitlab.com, "*.gitlab.com"]
  places: [query:feed_token]
  examples:
    - "glft-{{base64url:20}}"
  nearMisses:
    - "glft-put-your-own-value-here"

- id: gitlab-incoming-mail-token
  name: GitLab incoming mail token
  starts: [glimt-]
  pattern: 'glimt-[\w-]{18,}(?:\.[0-9a-z]{2}\.[0-9a-z]{9})?'
  unless: "^glimt-(?:[a-z_-]+|[A-Z_-]+)$"
  hosts: [gitlab.com, "*.gitlab.com"]
  examples:
    - "glimt-{{base64url:25}}"
  nearMisses:
    - "glimt-put-your-own-value-here"

- id: gitlab-scim-token
  name: GitLab SCIM token
  starts: [glsoat-]
  pattern: 'glsoat-[\w-]{15,}(?:\.[0-9a-z]{2}\.[0-9a-z]{9})?'
  unless: "^glsoat-(?:[a-z_-]+|[A-Z_-]+)$"
  hosts: [gitlab.com, "*.gitlab.com"]
  examples:
    - "glsoat-{{base64url:20}}"
  nearMisses:
    - "glsoat-put-your-own-value-here"

- id: gitlab-runner-registration-token
  name: GitLab runner registration token
  starts: [GR1348941]
  pattern: 'GR1348941[\w-]{15,}'
  unless: "^GR1348941(?:[a-z_-]+|[A-Z_-]+)$"
  hosts: [gitlab.com, "*.gitlab.com"]
  places: [body:token]
  endpoints: *endpoints
  examples:
    - "GR1348941{{base64url:20}}"
  nearMisses:
    - "GR1348941put-your-own-value-here"

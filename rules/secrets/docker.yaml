- id: docker-pat
  name: Docker personal access token
  starts: [dckr_pat_]
  pattern: 'dckr_pat_[\w-]{21,}'
  unless: "^dckr_pat_(?:[a-z_-]+|[A-Z_-]+)$"
  hosts: &hosts [docker.io, "*.docker.io", hub.docker.com, login.docker.com, dhi.io]
  places: [body:password, body:secret]
  variables: [DOCKER_*, DOCKERHUB_*]
  endpoints: &endpoints "^[^/]+/(?:v2/users/login|(?:v2/auth/|oauth/)?token)/?$"
  examples:
    - "dckr_pat_{{base64url:27}}"
  nearMisses:
    - "dckr_pat_put-your-own-value-here"

- id: docker-org-token
  name: Docker organization access token
  starts: [dckr_oat_]
  pattern: 'dckr_oat_[\w-]{24,}'
  unless: "^dckr_oat_(?:[a-z_-]+|[A-Z_-]+)$"
  hosts: *hosts
  places: [body:password, body:secret]
  endpoints: *endpoints
  examples:
    - "dckr_oat_{{base64url:32}}"
  nearMisses:
    - "dckr_oat_put-your-own-value-here-and"

- id: docker-swarm-token
  name: Docker Swarm join token
  starts: [SWMTKN-]
  pattern: "SWMTKN-1-[a-z0-9]{40,}-[a-z0-9]{20,}"
  examples:
    - "SWMTKN-1-{{lower:50}}-{{lower:25}}"
  nearMisses:
    - "SWMTKN-1-token"

- id: figma-token
  name: Figma access token
  starts: [figd_, figu_, figp_]
  pattern: 'fig[dup]_[\w-]{30,}'
  unless: "^fig[dup]_(?:[a-z_-]+|[A-Z_-]+)$"
  hosts: [api.figma.com]
  places: [header:x-figma-token]
  examples:
    - "figd_{{base64url:40}}"
    - "figu_{{base64url:40}}"
    - "figp_{{base64url:40}}"
  nearMisses:
    - "figd_put-your-own-value-here-and-keep"

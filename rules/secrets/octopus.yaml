- id: octopus-api-key
  name: Octopus Deploy API key
  starts: [octopus]
  pattern: '(?i:octopus[\w.-]{0,24}key){{assigned}}(API-[A-Z0-9]{25,36})\b'
  hosts: ["*.octopus.app"]
  places: [header:x-octopus-apikey]
  examples:
    - "OCTOPUS_API_KEY=API-{{upper:32}}"
  nearMisses:
    - "OCTOPUS_API_KEY=API-KEY"

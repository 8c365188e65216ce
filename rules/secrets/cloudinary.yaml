- id: cloudinary-secret
  name: Cloudinary API secret
  starts: [cloudinary]
  pattern: '(?:cloudinary://[0-9]{15}:|(?i:cloudinary[\w.-]{0,24}secret){{assigned}})([\w-]{27})(?:[^\w-]|$)'
  unless: "^(?:[a-z_-]+|[A-Z_-]+)$"
  hosts: [api.cloudinary.com]
  examples:
    - "cloudinary://{{digits:15}}:{{base64url:27}}@demo"
    - "CLOUDINARY_API_SECRET={{base64url:27}}"
  nearMisses:
    - "cloudinary://API_KEY:API_SECRET@demo"

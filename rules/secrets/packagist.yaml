- id: packagist-token
  name: Private Packagist token
  starts: [packagist_]
  pattern: "packagist_(?:ort|out|uut|cut)_[a-f0-9]{51,}"
  hosts: [repo.packagist.com]
  examples:
    - "packagist_ort_{{hex:68}}"
    - "packagist_uut_{{hex:68}}"
  nearMisses:
    - "packagist_ort_{{hex:8}}"

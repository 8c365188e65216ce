- id: splunk-hec-token
  name: Splunk HTTP Event Collector token
  starts: [splunk]
  pattern: '(?:Splunk |(?i:splunk[\w.-]{0,24}token){{assigned}})([a-f0-9]{8}(?:-[a-f0-9]{4}){3}-[a-f0-9]{12})\b'
  hosts: ["*.splunkcloud.com"]
  examples:
    - "Authorization: Splunk {{uuid}}"
    - "SPLUNK_HEC_TOKEN={{uuid}}"
  nearMisses:
    - "splunk_request_id={{uuid}}"

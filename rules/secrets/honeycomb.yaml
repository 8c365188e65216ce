- id: honeycomb-ingest-key
  name: Honeycomb ingest key
  starts:
    [
      hcaik_,
      hcbik_,
      hccik_,
      hcdik_,
      hceik_,
      hcfik_,
      hcgik_,
      hchik_,
      hciik_,
      hcjik_,
      hckik_,
      hclik_,
      hcmik_,
      hcnik_,
      hcoik_,
      hcpik_,
      hcqik_,
      hcrik_,
      hcsik_,
      hctik_,
      hcuik_,
      hcvik_,
      hcwik_,
      hcxik_,
      hcyik_,
      hczik_,
    ]
  pattern: "hc[a-z]ik_[a-z0-9]{44,}"
  hosts: ["*.honeycomb.io"]
  places: [header:x-honeycomb-team]
  examples:
    - "hcaik_{{lower:58}}"
    - "hccik_{{lower:58}}"
  nearMisses:
    - "hcaik_{{lower:26}}"
  source: https://docs.honeycomb.io/api/authentication

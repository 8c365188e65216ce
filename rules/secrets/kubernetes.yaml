- id: kubeadm-bootstrap-token
  name: Kubernetes bootstrap token
  source: https://kubernetes.io/docs/reference/setup-tools/kubeadm/generated/kubeadm_token_generate
  starts: [--token, --discovery-token]
  pattern: '--(?:discovery-)?token[ =]([a-z0-9]{6}\.[a-z0-9]{16})\b'
  check: generated-token
  examples:
    - "kubeadm join 10.0.0.1:6443 --token zk{{lower:4}}.q7x{{lower:13}}"
  nearMisses:
    - "kubeadm join 10.0.0.1:6443 --token abcdef.0123456789abcdef"

- id: k3s-token
  name: K3s join token
  source: https://docs.k3s.io/cli/token
  starts: [K10]
  pattern: '\bK10[0-9a-f]{64}::[\w.:-]{16,}'
  examples:
    - "K10{{hex:64}}::server:{{hex:32}}"
  nearMisses:
    - "K10{{hex:64}}::server:<password>"

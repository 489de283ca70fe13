apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      ../../lib/refuses securitygroup/kuttl-remote-web 'mutually exclusive' \
        '{"resource": {"rules": [{"ethertype": "IPv4", "remoteGroupRef": "a", "remoteIPPrefix": "10.0.0.0/8"}]}}'
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: SecurityGroup
metadata: {name: kuttl-remote-web}
spec:
  resource:
    rules:
      - {direction: ingress, ethertype: IPv4, protocol: tcp, remoteGroupRef: kuttl-remote-db}

# The group is made, with its rule about itself, while the other rule waits.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
apply: [../credentials.yaml]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: SecurityGroup
metadata: {name: kuttl-remote-web}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource:
    rules:
      - {direction: ingress, ethertype: IPv4, protocol: tcp, remoteGroupRef: kuttl-remote-web}
      - {direction: ingress, ethertype: IPv4, protocol: tcp, remoteGroupRef: kuttl-remote-db}

apiVersion: kuttl.dev/v1beta1
kind: TestStep
apply: [../credentials.yaml]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: SecurityGroup
metadata: {name: kuttl-securitygroup-full}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource:
    name: kuttl-securitygroup-full-named
    tags: [one, two]
    rules:
      - description: Web
        direction: ingress
        ethertype: IPv4
        protocol: tcp
        remoteIPPrefix: 192.0.2.0/24
        portRange: {min: 80, max: 443}
      - {direction: egress, ethertype: IPv6}
    description: Every field
    stateful: false

apiVersion: openstack.k-orc.cloud/v1alpha1
kind: SecurityGroup
metadata: {name: kuttl-securitygroup-update}
spec:
  resource:
    name: kuttl-securitygroup-update-renamed
    description: Changed
    tags: [changed]
    rules:
      - {description: SSH, direction: ingress, ethertype: IPv4, protocol: tcp, portRange: {min: 22, max: 22}}
      - {direction: ingress, ethertype: IPv4, protocol: udp, portRange: {min: 53, max: 54}}

# A step is a merge patch, so null drops a field.
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: SecurityGroup
metadata: {name: kuttl-securitygroup-update}
spec:
  resource:
    name: null
    description: null
    tags: null
    rules:
      - {description: SSH, direction: ingress, ethertype: IPv4, protocol: tcp, portRange: {min: 22, max: 22}}

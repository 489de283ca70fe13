apiVersion: openstack.k-orc.cloud/v1alpha1
kind: SecurityGroup
metadata: {name: kuttl-remote-db}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource:
    rules:
      - {direction: ingress, ethertype: IPv4, protocol: tcp, remoteGroupRef: kuttl-remote-web}

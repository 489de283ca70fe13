apiVersion: kuttl.dev/v1beta1
kind: TestStep
apply: [../credentials.yaml, ../../lib/seed/project.yaml]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Network
metadata: {name: kuttl-network-full}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack-admin}
  resource:
    name: kuttl-network-full-named
    tags: [one, two]
    projectRef: alt-demo
    description: Every field
    adminStateUp: false
    dnsDomain: example.org.
    mtu: 1300
    external: true
    shared: true
    portSecurityEnabled: false

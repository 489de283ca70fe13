apiVersion: kuttl.dev/v1beta1
kind: TestStep
apply: [../credentials.yaml]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Subnet
metadata: {name: kuttl-subnet-dependency}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack-admin}
  resource:
    networkRef: kuttl-subnet-dependency
    routerRef: kuttl-subnet-dependency
    projectRef: alt-demo
    ipVersion: 4
    cidr: 10.204.1.0/24

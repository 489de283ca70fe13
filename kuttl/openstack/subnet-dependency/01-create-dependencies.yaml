apiVersion: kuttl.dev/v1beta1
kind: TestStep
apply: [../../lib/seed/project.yaml]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Network
metadata: {name: kuttl-subnet-dependency}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource: {}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Router
metadata: {name: kuttl-subnet-dependency}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack-admin}
  resource: {}

apiVersion: kuttl.dev/v1beta1
kind: TestStep
apply: [../../lib/seed/private.yaml, ../../lib/seed/project.yaml]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: SecurityGroup
metadata: {name: kuttl-port-dependency}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource: {}

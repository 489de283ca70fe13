apiVersion: kuttl.dev/v1beta1
kind: TestStep
apply: [../../lib/seed/image.yaml]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Volume
metadata: {name: kuttl-server-bdm-dependency}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource: {size: 1}

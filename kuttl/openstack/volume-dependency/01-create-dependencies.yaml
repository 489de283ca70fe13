apiVersion: kuttl.dev/v1beta1
kind: TestStep
apply: [../../lib/seed/image.yaml]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: VolumeType
metadata: {name: kuttl-volume-dependency}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack-admin}
  resource: {}

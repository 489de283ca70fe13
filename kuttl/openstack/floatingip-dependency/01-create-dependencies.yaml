apiVersion: kuttl.dev/v1beta1
kind: TestStep
apply: [../../lib/seed/public.yaml, ../../lib/seed/private.yaml, ../../lib/seed/project.yaml]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Port
metadata: {name: kuttl-floatingip-dependency}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource:
    networkRef: private
    addresses: [{subnetRef: private}]

apiVersion: kuttl.dev/v1beta1
kind: TestStep
apply: [../credentials.yaml, ../../lib/seed/private.yaml]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: ShareNetwork
metadata: {name: kuttl-sharenetwork-full}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource: {name: kuttl-sharenetwork-full-named, description: Every field, networkRef: private, subnetRef: private}

apiVersion: kuttl.dev/v1beta1
kind: TestStep
apply: [../credentials.yaml, ../../lib/seed/project.yaml]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: AddressScope
metadata: {name: kuttl-addressscope-full}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack-admin}
  resource: {name: kuttl-addressscope-full-named, ipVersion: 6, shared: true, projectRef: alt-demo}

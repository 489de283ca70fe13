apiVersion: kuttl.dev/v1beta1
kind: TestStep
apply: [../credentials.yaml, ../../lib/seed/private.yaml]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Trunk
metadata: {name: kuttl-trunk-dependency}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack-admin}
  resource:
    portRef: kuttl-trunk-dependency
    projectRef: alt-demo
    subports:
      - {portRef: kuttl-trunk-dependency-sub, segmentationType: vlan, segmentationID: 10}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Trunk
metadata: {name: by-port}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack-admin}
  managementPolicy: unmanaged
  import: {filter: {portRef: kuttl-trunk-dependency, projectRef: alt-demo}}

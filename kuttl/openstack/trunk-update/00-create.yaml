apiVersion: kuttl.dev/v1beta1
kind: TestStep
apply: [../credentials.yaml, ../../lib/seed/private.yaml]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Port
metadata: {name: kuttl-trunk-update}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource: {networkRef: private}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Port
metadata: {name: kuttl-trunk-update-a}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource: {networkRef: private}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Port
metadata: {name: kuttl-trunk-update-b}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource: {networkRef: private}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Trunk
metadata: {name: kuttl-trunk-update}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource:
    portRef: kuttl-trunk-update
    subports:
      - {portRef: kuttl-trunk-update-a, segmentationType: vlan, segmentationID: 10}

apiVersion: kuttl.dev/v1beta1
kind: TestStep
apply: [../credentials.yaml]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Network
metadata: {name: kuttl-trunk-full}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack-admin}
  resource:
    mtu: 1400
    segments: [{networkType: vlan, physicalNetwork: physnet2, segmentationID: 2871}]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Port
metadata: {name: kuttl-trunk-full}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource: {networkRef: kuttl-trunk-full}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Port
metadata: {name: kuttl-trunk-full-tagged}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource: {networkRef: kuttl-trunk-full}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Port
metadata: {name: kuttl-trunk-full-inheriting}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource: {networkRef: kuttl-trunk-full}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Trunk
metadata: {name: kuttl-trunk-full}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource:
    name: kuttl-trunk-full-named
    description: Every field
    tags: [one, two]
    adminStateUp: false
    portRef: kuttl-trunk-full
    subports:
      - {portRef: kuttl-trunk-full-tagged, segmentationType: vlan, segmentationID: 10}
      - {portRef: kuttl-trunk-full-inheriting, segmentationType: inherit, segmentationID: 1}

# One segment goes as provider attributes, and several as a list.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
apply: [../credentials.yaml]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Network
metadata: {name: kuttl-segments-one}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack-admin}
  resource:
    segments: [{networkType: vlan, physicalNetwork: physnet1, segmentationID: 3101}]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Network
metadata: {name: kuttl-segments-flat}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack-admin}
  resource:
    segments: [{networkType: flat, physicalNetwork: kuttl-segments}]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Network
metadata: {name: kuttl-segments-several}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack-admin}
  resource:
    segments:
      - {networkType: vlan, physicalNetwork: physnet2, segmentationID: 3102}
      - {networkType: geneve}

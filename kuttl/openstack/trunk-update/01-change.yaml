# One subport takes the other's VLAN, in the edit that also disables the trunk.
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Trunk
metadata: {name: kuttl-trunk-update}
spec:
  resource:
    name: kuttl-trunk-update-renamed
    description: Changed
    tags: [changed]
    adminStateUp: false
    subports:
      - {portRef: kuttl-trunk-update-a, segmentationType: vlan, segmentationID: 11}
      - {portRef: kuttl-trunk-update-b, segmentationType: vlan, segmentationID: 10}

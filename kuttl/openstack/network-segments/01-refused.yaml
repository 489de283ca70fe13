# Segments cannot change, and Neutron's refusal reaches the condition.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |-
      ../../lib/refuses network/kuttl-segments-one 'immutable' \
        '{"resource": {"segments": [{"networkType": "geneve"}]}}'
  - script: |-
      ../../lib/refuses network/kuttl-segments-one 'immutable' \
        '{"resource": {"segments": null}}'
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Network
metadata: {name: kuttl-segments-taken}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack-admin}
  resource:
    segments: [{networkType: vlan, physicalNetwork: physnet2, segmentationID: 3102}]

# What resmgr would refuse, the API server refuses first.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |-
      ../../lib/refuses hostconfig/config 'a network label has to point at tunnelingInterface' \
        '{"resource": {"tunnelingInterface": "eno1"}}'
  - script: |-
      ../../lib/refuses hostconfig/config 'an interface can carry only one label' \
        '{"resource": {"networkLabels": {"physnet2": "eno2"}}}'
  - script: |-
      ../../lib/refuses hostconfig/config 'a label cannot be moved' \
        '{"resource": {"tunnelingInterface": "eno1", "networkLabels": {"physnet1": "eno1"}}}'
  - script: |-
      ../../lib/refuses hostconfig/config 'immutable' \
        '{"resource": {"blueprintRef": "other"}}'
---
apiVersion: pcd.keelson.dev/v1alpha1
kind: HostConfig
metadata: {name: config}
spec:
  resource: {liveMigrationInterface: eno2, networkLabels: {physnet2: eno1}, gpuPCI: ["0000:3b:00.0"]}

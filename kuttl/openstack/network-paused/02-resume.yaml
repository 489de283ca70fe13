apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |-
      ../../lib/cloud network "v2.0/networks/$(../../lib/id network/kuttl-network-paused)" |
        jq -e '.network.description == ""'
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Network
metadata:
  name: kuttl-network-paused
  annotations: {keelson.dev/paused: "false"}

# Values keep their types, the address that POST drops takes one PUT, and an update keeps what others have set.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |-
      ../../lib/pcd/state '.blueprints[0].storageBackends.san["san-a"].config == {
        san_ssh_port: "22", use_chap_auth: true, targets: ["z", "a"], san_password: "kuttl-hunter2", san_thin_provision: true
      }'
  - script: ../../lib/pcd/calls exactly 1 '^PUT '
  - script: |-
      ../../lib/pcd/as-stranger PUT resmgr/v2/blueprint/region \
        "$(../../lib/pcd/as-stranger GET resmgr/v2/blueprint/region | jq '.laterKey = [1] | .vmStorage = "/theirs"')"
---
apiVersion: pcd.keelson.dev/v1alpha1
kind: ClusterBlueprint
metadata: {name: region}
spec:
  resource: {dnsDomainName: new.example.test., virtualNetworking: {vnidRange: null}}

apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |-
      ../../lib/pcd/as-stranger GET resmgr/v1/hosts/HOST/roles/pf9-designate | jq -e '. == {debug: "False", listen: "0.0.0.0:5354"}'
  - script: ../../lib/pcd/calls exactly 2 '^PUT /resmgr/v1/.* 200'
  - script: ../../lib/pcd/calls exactly 0 '/v2/.*/roles/'
  - script: ../../lib/pcd/drain

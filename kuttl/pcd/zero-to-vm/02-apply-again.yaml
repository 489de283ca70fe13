# A second apply writes nothing. Nor does a pass over every object, which a new resync period forces.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: ../../lib/pcd/sim DELETE calls
  - script: ../../lib/apply-example ../pcd/zero-to-vm.yaml
  - script: |-
      set -e
      objects=../../../examples/pcd/zero-to-vm.yaml
      kubectl -n "$NAMESPACE" patch -f "$objects" --type=merge -p '{"spec": {"resyncPeriod": "1h"}}'
      kubectl -n "$NAMESPACE" wait -f "$objects" --timeout=5m --for='jsonpath={.status.conditions[1].observedGeneration}=2'
  - script: ../../lib/pcd/calls await 1 '^GET /resmgr/v2/blueprint'
  - script: ../../lib/pcd/calls exactly 0 '^(POST|PUT|PATCH|DELETE) '

apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: ../../lib/pcd/calls exactly 0 ' /image-library/'
  - script: kubectl -n "$NAMESPACE" delete --all servers,ports,subnets,networks,images,flavors
  - script: ../../lib/pcd/drain

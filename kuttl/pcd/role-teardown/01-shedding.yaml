# Everything is deleted at once, and the host is slow to shed its role.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: kubectl -n "$NAMESPACE" delete --wait=false pcd --all
  - script: ../../lib/pcd/calls await 1 '^DELETE .*/roles/hypervisor 200'

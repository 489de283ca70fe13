# What is in use stays, and says why. The rest is not guarded and goes at once.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
delete: [{apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Image, name: blank}]
commands:
  - script: kubectl -n "$NAMESPACE" delete --wait=false volumetype/kuttl-volume-dependency

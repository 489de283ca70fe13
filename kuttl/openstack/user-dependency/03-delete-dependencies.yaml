# What is in use stays, and says why. The Secret is free to go.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
delete:
  - {apiVersion: v1, kind: Secret, name: password}
commands:
  - script: |-
      kubectl -n "$NAMESPACE" delete --wait=false \
        "domain.openstack.k-orc.cloud/$NAMESPACE" \
        "project.openstack.k-orc.cloud/$NAMESPACE"

# What is in use stays, and says why. The Secret is free to go.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
delete:
  - {apiVersion: v1, kind: Secret, name: credential}
commands:
  - script: |-
      kubectl -n "$NAMESPACE" delete --wait=false \
        "user.openstack.k-orc.cloud/$NAMESPACE" \
        "role.openstack.k-orc.cloud/$NAMESPACE"

# What is in use stays, and says why. The rest is not guarded and goes at once.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
delete:
  - {apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Flavor, name: nano}
  - {apiVersion: openstack.k-orc.cloud/v1alpha1, kind: ServerGroup, name: kuttl-server-dependency}
  - {apiVersion: openstack.k-orc.cloud/v1alpha1, kind: KeyPair, name: kuttl-server-dependency}
  - {apiVersion: v1, kind: Secret, name: user-data}
commands:
  - script: |-
      kubectl -n "$NAMESPACE" delete --wait=false \
        image/blank port/kuttl-server-dependency volume/kuttl-server-dependency

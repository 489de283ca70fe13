# Deleting an import leaves the resource, so it can be imported again.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
delete:
  - {apiVersion: openstack.k-orc.cloud/v1alpha1, kind: User, name: by-filter}
commands:
  - script: ../../lib/import-by-id "user.openstack.k-orc.cloud/$NAMESPACE" by-id

# The guard lifts with its last user, and an import filter holds none.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
delete:
  - {apiVersion: openstack.k-orc.cloud/v1alpha1, kind: AddressScope, name: kuttl-addressscope-dependency}
  - {apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Project, name: alt-demo}

# Neutron refuses to delete a disabled trunk, so it is enabled first.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
delete:
  - {apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Trunk, name: kuttl-trunk-full}

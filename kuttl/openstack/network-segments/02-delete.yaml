# It goes first, or it would take the VLAN as the others leave.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
delete:
  - {apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Network, name: kuttl-segments-taken}

# The guards lift with their last user. The step waits until all of these are gone.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
delete:
  - {apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Subnet, name: kuttl-subnet-dependency}
  - {apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Network, name: kuttl-subnet-dependency}
  - {apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Router, name: kuttl-subnet-dependency}
  - {apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Project, name: alt-demo}

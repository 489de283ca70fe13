# The guards lift with their last user. The step waits until all of these are gone.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
delete:
  - {apiVersion: openstack.k-orc.cloud/v1alpha1, kind: RouterInterface, name: kuttl-routerinterface-dependency}
  - {apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Router, name: kuttl-routerinterface-dependency}
  - {apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Subnet, name: kuttl-routerinterface-dependency}

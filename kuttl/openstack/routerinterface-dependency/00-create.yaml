# A missing Router is reported alone.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
apply: [../credentials.yaml]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: RouterInterface
metadata: {name: kuttl-routerinterface-dependency}
spec:
  type: Subnet
  routerRef: kuttl-routerinterface-dependency
  subnetRef: kuttl-routerinterface-dependency

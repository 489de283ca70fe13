apiVersion: openstack.k-orc.cloud/v1alpha1
kind: RouterInterface
metadata: {name: kuttl-routerinterface-dependency}
status:
  conditions:
    - {type: Available, status: "False"}
    - {type: Progressing, status: "True", message: Waiting for Subnet/kuttl-routerinterface-dependency to be created}

apiVersion: kuttl.dev/v1beta1
kind: TestStep
delete:
  - {apiVersion: openstack.k-orc.cloud/v1alpha1, kind: RouterInterface, name: kuttl-routerinterface-minimal}
commands:
  - script: |-
      ../../lib/cloud network "v2.0/ports?device_id=$(../../lib/id router/kuttl-routerinterface-minimal)" |
        jq -e '.ports | length == 0'

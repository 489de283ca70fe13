# An object that found the attachment in place leaves it in place.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
delete: [{apiVersion: openstack.k-orc.cloud/v1alpha1, kind: RouterInterface, name: second}]
commands:
  - script: |-
      ../../lib/cloud network "v2.0/ports?device_id=$(../../lib/id router/kuttl-routerinterface-import)" |
        jq -e '.ports | length == 1'

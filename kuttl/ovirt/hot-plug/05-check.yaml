# The pending change was sent once.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: ../../lib/ovirt/expect 'vm("plug").id as $id | writes("^PUT .*/vms/\($id) .*<cores>2<") | length == 1'

apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      ../../lib/ovirt/expect \
        'vm("plug") | [.nics[].name] == ["nic1", "nic2"] and (.disk_attachments | length) == 2'
  - script: kubectl -n "$NAMESPACE" delete nic/plug diskattachment/plug
  - script: |
      ../../lib/ovirt/expect \
        'vm("plug") | [.nics[].name] == ["nic1"] and (.disk_attachments | length) == 1 and .history == ["start"]' \
        'disk("plug").provisioned_size == 5 * 1024 * 1024 * 1024'

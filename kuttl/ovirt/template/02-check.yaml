apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      ../../lib/ovirt/expect \
        'vm("golden-clone") | [.nics[].name] == ["nic1"] and .template.id != .original_template.id' \
        'vm("golden-clone").nics[0].vnic_profile != vm("golden").nics[0].vnic_profile' \
        'vm("golden-ubuntu").template.id == (.templates[] | select(.version.version_name == "v2").id)'

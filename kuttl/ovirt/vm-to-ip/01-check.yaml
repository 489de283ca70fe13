apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: kubectl -n "$NAMESPACE" get vmstart demo | grep -F 192.0.2.30
  - script: |
      ../../lib/ovirt/expect \
        'vm("demo") | .history == ["start"] and (.nics | length) == 1 and [.disk_attachments[].active] == [true, true]' \
        'vm("demo").original_template.id == (.templates[] | select(.name == "centos-9").id)' \
        'vm("demo").initialized_with | .user_name == "ops" and .host_name == "demo.example.test"' \
        'vm("demo").initialized_with.custom_script | endswith(" && echo ready > /run/ready\n")' \
        'vm("demo").initialized_with.nic_configurations[0].ip | .netmask == "255.255.255.0" and .gateway == "192.0.2.1"'

# Three control plane machines go to three sleds. Workers join no group, and so share the first.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/oxide.sh
      new_rack
      own=$(create_group own allow)
      keep_rack
      cluster demo '{controlPlaneAntiAffinityPolicy: "fail"}'
      control_plane a "{antiAffinityGroups: [\"own\", \"$own\"], sshPublicKeys: [\"demo\"], ipPool: \"public\"}"
      control_plane b '{dataDisks: [{size: "1Gi"}, {size: "2Gi", blockSize: 512}]}'
      control_plane c "{antiAffinityGroups: [\"capi-cp-$NAMESPACE-demo\"], imageID: \"ubuntu\"}"
      envsubst <workers.yaml | apply
      running a b c
      eventually rack_is '.instances | length == 5 and all(.run_state == "running")'

      group=$(rack_get '.anti_affinity_groups[] | select(.name != "own").id')
      object_is oxidecluster/demo ".status.antiAffinityGroup | .id == \"$group\" and .policy == \"fail\""
      condition oxidecluster/demo AntiAffinityGroupJoined True AllMachinesJoined
      rack_is '[instance("a", "b", "c").sled] | sort == [0, 1, 2]'
      rack_is "instance(\"a\").groups == ([\"$group\", \"$own\"] | sort) and instance(\"c\").groups == [\"$group\"]"
      rack_is '[.instances[] | select(.name | contains("-workers-")) | [.groups, .sled]] == [[[], 0], [[], 0]]'
      rack_is 'instance("b") | .ncpus == 2 and .memory == 4294967296 and (.user_data | @base64d) == "#cloud-config"'
      rack_is '[.disks[] | select(.name | test("^capi-data-.*-b$")).block_size] == [4096, 512]'
      call GET "v1/instances/$(rack_get 'instance("a").id')/ssh-public-keys" | is '[.items[].name] == ["demo"]'
      call GET "v1/instances/$(rack_get 'instance("b").id')/ssh-public-keys" | is '.items == []'

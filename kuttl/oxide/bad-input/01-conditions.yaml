# The rest reaches a condition that names the cause.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/oxide.sh
      cluster lost '{project: "no-such-project"}'
      cluster demo
      worker image '{imageID: "00000000-0000-4000-8000-000000000000"}'
      worker group '{antiAffinityGroups: ["no-such-group"]}'
      k create secret generic large --from-literal=value="$(head -c 60000 /dev/urandom | base64)"
      bootstrap=large worker large
      condition oxidecluster/lost Ready False NotFound no-such-project
      condition oxidemachine/image Ready False NotFound 00000000-0000-4000-8000-000000000000
      condition oxidemachine/group Ready False NotFound no-such-group
      condition oxidemachine/large Ready False BootstrapDataTooLarge 32
      rack_is '.instances + .disks == []'

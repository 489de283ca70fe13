# Workers come and go with their disks.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/oxide.sh
      k scale machinedeployment/workers --replicas=3
      eventually rack_is '(.instances | length == 6 and all(.run_state == "running")) and (.disks | length == 11)'
      k scale machinedeployment/workers --replicas=1
      eventually rack_is '(.instances | length == 4) and (.disks | length == 7)'

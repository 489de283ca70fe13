# Nor a leak.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/oxide.sh
      for path in instances disks floating-ips anti-affinity-groups; do
        call POST _sim/faults "{\"method\": \"DELETE\", \"path\": \"/$path/\", \"times\": 1, \"action\": \"applyThenDrop\"}"
      done
      tear_down
      call GET _sim/faults | is 'all(.times == 0)'

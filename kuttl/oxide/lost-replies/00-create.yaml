# Every kind of write takes effect once without an answer, and leaves no twin.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/oxide.sh
      new_rack
      for path in floating-ips anti-affinity-groups vpc-firewall-rules instances attach stop; do
        call POST _sim/faults "{\"writes\": true, \"path\": \"/$path\$\", \"times\": 1, \"action\": \"applyThenDrop\"}"
      done
      cluster demo '{controlPlaneAntiAffinityPolicy: "fail", apiServerFirewallRule: {}}'
      control_plane a '{dataDisks: [{size: "1Gi"}]}'
      running a
      condition oxidecluster/demo FloatingIPAttached True FloatingIPAttached
      condition oxidecluster/demo FirewallRuleReady True RuleReady
      rack_is '[.floating_ips, .anti_affinity_groups, .instances, .disks | length] == [1, 1, 1, 2]'

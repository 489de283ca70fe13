# The rule is an opt-in. Two clusters in one VPC lose neither each other's rules nor the user's.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/oxide.sh
      rack_is '.vpc_firewall_rules | all(.name | startswith("allow-"))'
      set_spec oxidecluster/demo '{"apiServerFirewallRule": {}}'
      set_spec oxidecluster/fixed '{"apiServerFirewallRule": {"allowedCIDRs": ["192.0.2.0/24"]}}'
      condition oxidecluster/demo FirewallRuleReady True RuleReady
      condition oxidecluster/fixed FirewallRuleReady True RuleReady
      ours='[.vpc_firewall_rules[] | select(.name | startswith("capi-")).filters | [.ports[], .hosts[]?.value]] | sort'
      rack_is "$ours"' == [["6443"], ["6443", "192.0.2.0/24"]]'
      forget_calls
      quiet
      set_spec oxidecluster/fixed '{"apiServerFirewallRule": null}'
      eventually rack_is "$ours"' == [["6443"]]'

# Core builds the cluster from the class, and a changed variable rotates a machine template.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/oxide.sh
      condition cluster/classy InfrastructureReady True FloatingIPProvisioned
      rack_is '[.anti_affinity_groups[].policy] == ["fail"] and (.floating_ips | length == 1)'
      eventually object_is oxidemachinetemplates 'any(.items[]; .spec.template.spec.memory == "32Gi")'
      index=$(k get cluster/classy -o json | jq '.spec.topology.variables | map(.name) | index("controlPlaneMachine")')
      k patch cluster/classy --type=json \
        -p "[{\"op\": \"replace\", \"path\": \"/spec/topology/variables/$index/value/nCPUs\", \"value\": 6}]"
      eventually object_is oxidemachinetemplates 'any(.items[]; .spec.template.spec.nCPUs == 6)'
      tear_down

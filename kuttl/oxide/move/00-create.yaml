# clusterctl moves only machines that have Nodes, so this API server also plays the workload cluster.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/oxide.sh
      new_rack
      k label secret/bootstrap configmap/rack clusterctl.cluster.x-k8s.io/move=
      cluster demo '{controlPlaneAntiAffinityPolicy: "fail", apiServerFirewallRule: {}}'
      control_plane a '{dataDisks: [{size: "1Gi"}]}'
      control_plane b
      k create secret generic demo-cluster-kubeconfig --from-literal=value="$(kubectl config view --raw --flatten)"
      k label secret/demo-cluster-kubeconfig cluster.x-k8s.io/cluster-name=demo-cluster
      running a b
      rack_get '.instances[] | {apiVersion: "v1", kind: "Node", metadata: {name}, spec: {providerID: "oxide://\(.id)"}}' | apply
      eventually object_is machines 'all(.items[]; .status.nodeRef != null)'
      condition cluster/demo-cluster ControlPlaneInitialized True Initialized
      condition oxidecluster/demo FloatingIPAttached True FloatingIPAttached
      condition oxidecluster/demo FirewallRuleReady True RuleReady

# The real `clusterctl move`, to a second management cluster with an operator of its own.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/oxide.sh
      SOURCE_KUBECONFIG=$KUBECONFIG SOURCE_RACK=$rack sandbox --cluster-api -- ./in-target
      k get clusters,oxideclusters,oxidemachines -o json | is '.items == []'

# The operator starts without Cluster API, and takes up Oxide's kinds when it appears.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/oxide.sh
      SOURCE_KUBECONFIG=$KUBECONFIG NAMESPACE=default sandbox -- ./in-bare-cluster

# An OxideCluster that something else manages is not touched, but its machines are ours.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/oxide.sh
      new_rack
      cluster demo '{controlPlaneEndpoint: {host: "192.0.2.1", port: 6443}}' \
        '{annotations: {"cluster.x-k8s.io/managed-by": "test"}}'
      worker w
      condition oxidemachine/w Ready False WaitingForClusterInfrastructureReady
      k patch oxidecluster/demo --subresource=status --type=merge -p '{"status": {"initialization": {"provisioned": true}}}'
      running w
      object_is oxidecluster/demo '.metadata.finalizers == null and .status == {initialization: {provisioned: true}}'
      rack_is '.floating_ips == []'
      tear_down

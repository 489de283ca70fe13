# What CAPOx left on the rack and in the cluster is taken up as it is.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/oxide.sh
      new_rack
      ip=$(create floating-ips "{name: \"capi-fip-$NAMESPACE-demo\"}")
      id=$(create instances "\"$NAMESPACE-a\" as \$name | $(cat instance.jq)")
      eventually call POST "v1/floating-ips/$ip/attach" "{\"kind\": \"instance\", \"parent\": \"$id\"}"
      cluster demo "{ipPool: \"\", controlPlaneEndpoint: {host: \"$(rack_get '.floating_ips[0].ip')\", port: 6443}}" \
        '{finalizers: ["infrastructure.cluster.x-k8s.io/oxidecluster"]}'
      control_plane a "{providerID: \"oxide://$id\", dataDisks: [{size: \"1Gi\"}]}" \
        '{finalizers: ["oxidemachine.infrastructure.cluster.x-k8s.io"]}'
      running a
      condition oxidecluster/demo FloatingIPAttached True FloatingIPAttached
      object_is oxidecluster/demo ".status.floatingIP | .id == \"$ip\" and .instanceID == \"$id\""
      calls_are 'all(.write | not)'

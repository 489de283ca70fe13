# A floating IP or an endpoint that the user supplied is used and kept.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/oxide.sh
      new_rack
      create floating-ips '{name: "by-name"}'
      create floating-ips '{name: "by-address", address_allocator: {type: "explicit", ip: "203.0.113.7"}}'
      keep_rack
      cluster demo '{floatingIP: "by-name"}'
      cluster by-address '{controlPlaneEndpoint: {host: "203.0.113.7"}}'
      cluster balanced '{controlPlaneEndpoint: {host: "api.example.com", port: 443}}'
      control_plane a
      condition oxidecluster/demo FloatingIPAttached True FloatingIPAttached
      condition oxidecluster/by-address Ready True FloatingIPProvisioned
      condition cluster/balanced-cluster InfrastructureReady True ExternalEndpoint
      object_is cluster/balanced-cluster '.spec.controlPlaneEndpoint == {host: "api.example.com", port: 443}'
      rack_is '[.floating_ips[].instance_id] == [instance("a").id, null]'

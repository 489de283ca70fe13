# Core takes up what the provider reports, and a converged cluster causes no write.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/oxide.sh
      condition oxidecluster/demo FloatingIPAttached True FloatingIPAttached
      condition cluster/demo-cluster InfrastructureReady True FloatingIPProvisioned
      object_is cluster/demo-cluster ".spec.controlPlaneEndpoint == {host: \"$(rack_get '.floating_ips[0].ip')\", port: 6443}"
      eventually object_is machines '[.items[].status.phase] == [range(5) | "Provisioned"]'
      object_is machine/a ".spec.providerID == \"oxide://$(rack_get 'instance("a").id')\""
      object_is machine/a '[.status.addresses[] | select(.type == "ExternalIP").address] | any(startswith("203.0.113."))'
      object_is machine/a '[.status.addresses[] | select(.type == "InternalIP")] | length == 2'
      eventually object_is oxidemachinetemplate/workers '.status.capacity == {cpu: "8", memory: "16Gi"}'
      forget_calls
      quiet

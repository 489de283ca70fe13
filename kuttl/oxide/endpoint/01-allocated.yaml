# A new one comes from the pool, or has the address, that the spec asks for.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/oxide.sh
      cluster pooled '{ipPool: "public-v6"}'
      cluster fixed '{controlPlaneEndpoint: {host: "203.0.113.99"}}'
      condition oxidecluster/pooled Ready True FloatingIPProvisioned
      condition oxidecluster/fixed Ready True FloatingIPProvisioned
      object_is oxidecluster/pooled '.spec.controlPlaneEndpoint.host | startswith("2001:db8:")'
      rack_is 'any(.floating_ips[]; .ip == "203.0.113.99")'

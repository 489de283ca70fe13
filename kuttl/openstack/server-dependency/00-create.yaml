apiVersion: kuttl.dev/v1beta1
kind: TestStep
apply: [../credentials.yaml]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Server
metadata: {name: kuttl-server-dependency}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource:
    flavorRef: nano
    imageRef: blank
    ports: [{portRef: kuttl-server-dependency}]
    schedulerHints: {serverGroupRef: kuttl-server-dependency}
    keypairRef: kuttl-server-dependency
    userData: {secretRef: user-data}
    volumes: [{volumeRef: kuttl-server-dependency}]

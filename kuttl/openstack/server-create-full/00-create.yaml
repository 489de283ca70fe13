apiVersion: kuttl.dev/v1beta1
kind: TestStep
apply: [../credentials.yaml, ../../lib/seed/flavor.yaml, ../../lib/seed/image.yaml, ../../lib/seed/private.yaml]
---
apiVersion: v1
kind: Secret
metadata: {name: user-data}
stringData: {value: "#cloud-config"}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Port
metadata: {name: kuttl-server-full}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource:
    networkRef: private
    addresses: [{subnetRef: private}]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Volume
metadata: {name: kuttl-server-full}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource: {size: 1}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: KeyPair
metadata: {name: kuttl-server-full}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource:
    publicKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIHAgeXoOVyQAMN9VQmFbtl1xZGRcaD0MIAhCaymIA4k6 kuttl
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: ServerGroup
metadata: {name: kuttl-server-full}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource: {policy: affinity}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Server
metadata: {name: kuttl-server-full}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource:
    name: kuttl-server-full-named
    tags: [one, two]
    flavorRef: nano
    imageRef: blank
    ports: [{portRef: kuttl-server-full}]
    volumes: [{volumeRef: kuttl-server-full}]
    keypairRef: kuttl-server-full
    userData: {secretRef: user-data}
    schedulerHints: {serverGroupRef: kuttl-server-full}
    metadata: [{key: role, value: web}, {key: env, value: test}]
    availabilityZone: nova
    configDrive: true

# The cloud has three hosts.
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Port
metadata: {name: kuttl-spread-4}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource:
    networkRef: private
    addresses: [{subnetRef: private}]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Server
metadata: {name: kuttl-spread-4}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource:
    flavorRef: nano
    imageRef: blank
    ports: [{portRef: kuttl-spread-4}]
    schedulerHints: {serverGroupRef: kuttl-spread}

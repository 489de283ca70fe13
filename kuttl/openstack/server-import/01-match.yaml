apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Port
metadata: {name: kuttl-server-import}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource:
    networkRef: private
    addresses: [{subnetRef: private}]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Server
metadata: {name: kuttl-server-import}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource:
    flavorRef: nano
    imageRef: blank
    ports: [{portRef: kuttl-server-import}]
    tags: [kuttl-server-import]

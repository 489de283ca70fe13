# The second time, cinder-volume comes back disabled, and new volumes fail until it is enabled.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |-
      set -e
      volume() { ../../lib/pcd/sim GET state | jq -r ".volumes[0].$1"; }
      while [ "$(volume status)" = creating ]; do sleep 1; done
      ../../lib/pcd/as-stranger DELETE "volume/v3/volumes/$(volume id)"
  - script: kubectl -n "$NAMESPACE" delete hostclusterrole/storage
---
apiVersion: pcd.keelson.dev/v1alpha1
kind: HostClusterRole
metadata: {name: storage}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: pcd}
  resource: {hostRef: kvm1, role: persistent-storage, backends: [filer-a]}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Volume
metadata: {name: data}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: pcd}
  dependsOn: [{group: pcd.keelson.dev, kind: HostClusterRole, name: storage}]
  resource: {size: 1}

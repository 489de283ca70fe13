# A role with settings needs the opt-in, and even that does not allow the storage role's defaults.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: ../../lib/pcd/region
apply:
  - ../../lib/pcd/seed/blueprint.yaml
  - ../../lib/pcd/seed/host.yaml
  - ../../lib/pcd/seed/config.yaml
  - ../../lib/pcd/seed/assignment.yaml
---
apiVersion: pcd.keelson.dev/v1alpha1
kind: HostRole
metadata: {name: support}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: pcd}
  resource: {hostRef: kvm1, role: pf9-support}
---
apiVersion: pcd.keelson.dev/v1alpha1
kind: HostRole
metadata: {name: cinder}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: pcd}
  resource: {hostRef: kvm1, role: pf9-cindervolume-config, allowSettings: true}
---
apiVersion: pcd.keelson.dev/v1alpha1
kind: HostRole
metadata: {name: glance}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: pcd}
  resource: {hostRef: kvm1, role: pf9-glance-role}
---
apiVersion: pcd.keelson.dev/v1alpha1
kind: HostRole
metadata: {name: unknown}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: pcd}
  resource: {hostRef: kvm1, role: pf9-unknown}
---
apiVersion: pcd.keelson.dev/v1alpha1
kind: HostRole
metadata: {name: designate}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: pcd}
  resource: {hostRef: kvm1, role: pf9-designate, allowSettings: true, settings: {debug: "False"}}

apiVersion: ovirt.keelson.dev/v1alpha1
kind: Vm
metadata: {name: estate}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resource: {cluster: Default, template: centos-9, memoryMiB: 2048, comment: by hand}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: Disk
metadata: {name: estate}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resource: {storageDomain: data, sizeGiB: 2}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: DiskAttachment
metadata: {name: estate}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resource: {vmRef: estate, diskRef: estate}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: Nic
metadata: {name: estate}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resource: {vmRef: estate, name: nic1, vnicProfile: backend}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: Tag
metadata: {name: estate}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resource: {}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: TagAssignment
metadata: {name: estate}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resource: {vmRef: estate, tagRef: estate}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: AffinityGroup
metadata: {name: estate}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resource: {cluster: Default, vmsRule: {positive: false, enforcing: true}}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: AffinityGroupMember
metadata: {name: estate}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resource: {vmRef: estate, affinityGroupRef: estate}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: Template
metadata: {name: estate}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resource: {vmRef: estate}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: VmStart
metadata: {name: estate}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resource: {vmRef: estate, waitForIP: true}

apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: ../../lib/ovirt/credentials
  - script: ./make-estate
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: Vm
metadata: {name: found}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  managementPolicy: unmanaged
  import:
    filter: {name: estate, cluster: Default}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: Disk
metadata: {name: found}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  managementPolicy: unmanaged
  import:
    filter: {name: estate}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: DiskAttachment
metadata: {name: found}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  managementPolicy: unmanaged
  import:
    filter: {vmRef: found, diskRef: found}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: Nic
metadata: {name: found}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  managementPolicy: unmanaged
  import:
    filter: {vmRef: found, name: nic1}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: Tag
metadata: {name: found}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  managementPolicy: unmanaged
  import:
    filter: {name: estate}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: TagAssignment
metadata: {name: found}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  managementPolicy: unmanaged
  import:
    filter: {vmRef: found, tagRef: found}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: AffinityGroup
metadata: {name: found}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  managementPolicy: unmanaged
  import:
    filter: {name: estate, cluster: Default}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: AffinityGroupMember
metadata: {name: found}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  managementPolicy: unmanaged
  import:
    filter: {vmRef: found, affinityGroupRef: found}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: Template
metadata: {name: found}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  managementPolicy: unmanaged
  import:
    filter: {name: estate}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: VmStart
metadata: {name: found}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  managementPolicy: unmanaged
  import:
    filter: {vmRef: found}

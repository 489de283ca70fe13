apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: ../../lib/ovirt/credentials
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: Vm
metadata: {name: teardown-source}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resource: {cluster: Default, template: centos-9}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: Vm
metadata: {name: teardown}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resource: {cluster: Default, templateRef: teardown}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: Disk
metadata: {name: teardown}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resource: {storageDomain: data, sizeGiB: 2}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: DiskAttachment
metadata: {name: teardown}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resource: {vmRef: teardown, diskRef: teardown}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: Nic
metadata: {name: teardown}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resource: {vmRef: teardown, name: nic1, vnicProfile: backend}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: Tag
metadata: {name: teardown}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resource: {}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: TagAssignment
metadata: {name: teardown}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resource: {vmRef: teardown, tagRef: teardown}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: AffinityGroup
metadata: {name: teardown}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resource: {cluster: Default, vmsRule: {positive: false, enforcing: true}}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: AffinityGroupMember
metadata: {name: teardown}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resource: {vmRef: teardown, affinityGroupRef: teardown}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: Template
metadata: {name: teardown}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resource: {vmRef: teardown-source}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: VmStart
metadata: {name: teardown}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resource: {vmRef: teardown, waitForIP: true}

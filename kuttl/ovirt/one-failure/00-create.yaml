apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: ../../lib/ovirt/credentials
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: Vm
metadata: {name: mixed-healthy}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resource: {cluster: Default, template: appliance}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: VmStart
metadata: {name: healthy}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resource: {vmRef: mixed-healthy, waitForIP: true}
---
# One of its NICs fails, which holds back its start and nothing else.
apiVersion: ovirt.keelson.dev/v1alpha1
kind: Vm
metadata: {name: mixed-held}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resource: {cluster: Default, template: appliance}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: Nic
metadata: {name: good}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resource: {vmRef: mixed-held, vnicProfile: backend}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: Nic
metadata: {name: ambiguous}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resource: {vmRef: mixed-held, vnicProfile: twin}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: VmStart
metadata: {name: held}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resource: {vmRef: mixed-held}
---
# The cluster is named Default.
apiVersion: ovirt.keelson.dev/v1alpha1
kind: Vm
metadata: {name: mixed-lost}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resource: {cluster: default}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: Vm
metadata: {name: mixed-bad}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resource: {cluster: Default, name: two words}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: Vm
metadata: {name: mixed-huge}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resource: {cluster: Default, template: appliance, memoryMiB: 1048576}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: VmStart
metadata: {name: huge}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resource: {vmRef: mixed-huge}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: Disk
metadata: {name: mixed-full}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resource: {storageDomain: data-full, sizeGiB: 1}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: Disk
metadata: {name: mixed-raw}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resource: {storageDomain: data-block, sizeGiB: 1, format: raw, sparse: true}

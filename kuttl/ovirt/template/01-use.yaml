apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: ../../lib/ovirt/expect "disk(\"golden\").sha256 == \"$KEELSON_IMAGE_SHA256\""
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: Template
metadata: {name: golden}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resource: {vmRef: golden}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: Vm
metadata: {name: golden-clone}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resource: {cluster: Default, templateRef: golden, clone: true}
---
# The VM inherits a nic1, which this object takes over.
apiVersion: ovirt.keelson.dev/v1alpha1
kind: Nic
metadata: {name: golden-clone}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resource: {vmRef: golden-clone, name: nic1, vnicProfile: backend}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: VmStart
metadata: {name: golden-clone}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resource: {vmRef: golden-clone, waitForIP: true}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: Vm
metadata: {name: golden-ubuntu}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resource: {cluster: Default, template: ubuntu, templateVersion: 2}

# A VM from a template, with a data disk and a static address. It needs the Secret ovirt-credentials (docs/ovirt.md).
#
#   kubectl apply -f single-vm.yaml
#   kubectl wait vmstart/demo --for=condition=Available --timeout=10m
#   kubectl get vmstart/demo
apiVersion: v1
kind: Secret
metadata:
  name: demo-cloud-init
stringData:
  username: ops
  user-data: |
    packages: [qemu-guest-agent]
    runcmd:
      - systemctl enable --now qemu-guest-agent && echo ready > /run/ready
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: Vm
metadata:
  name: demo
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resource:
    cluster: Default
    template: centos-9
    cpu: {sockets: 2}
    memoryMiB: 2048
    cloudInit:
      secretRef: demo-cloud-init
      hostName: demo.example.test
      dnsServers: [192.0.2.53]
      nics:
        - {name: eth0, address: 192.0.2.30/24, gateway: 192.0.2.1}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: Nic
metadata:
  name: demo-nic1
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resource: {vmRef: demo, name: nic1, vnicProfile: ovirtmgmt}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: Disk
metadata:
  name: demo-data
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resource: {storageDomain: data, sizeGiB: 20}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: DiskAttachment
metadata:
  name: demo-data
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resource: {vmRef: demo, diskRef: demo-data}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: VmStart
metadata:
  name: demo
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resource: {vmRef: demo, waitForIP: true}
  # Whatever the order of applying and deleting, the guest has these from its first boot until it has shut down.
  dependsOn:
    - {kind: Nic, name: demo-nic1}
    - {kind: DiskAttachment, name: demo-data}

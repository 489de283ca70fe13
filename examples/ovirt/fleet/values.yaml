credentialsSecret: ovirt-credentials

# For a VM that does not set its own.
defaults:
  cluster: Default
  template: centos-9
  sockets: 1
  memoryMiB: 2048
  storageDomain: data
  startPolicy: Once

# The keys of the cloud-init Secret that all VMs share.
cloudInit:
  username: ops
  user-data: |
    packages: [qemu-guest-agent]
    runcmd: [systemctl enable --now qemu-guest-agent]

dnsServers: []

# See vms.json.
vms: []

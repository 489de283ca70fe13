apiVersion: kuttl.dev/v1beta1
kind: TestStep
apply: [../credentials.yaml]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Network
metadata: {name: kuttl-port-full}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource: {portSecurityEnabled: false}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Subnet
metadata: {name: kuttl-port-full}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource: {networkRef: kuttl-port-full, ipVersion: 4, cidr: 10.202.2.0/24}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: SecurityGroup
metadata: {name: kuttl-port-full}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource: {}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Port
metadata: {name: kuttl-port-full}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource:
    name: kuttl-port-full-named
    tags: [one, two]
    networkRef: kuttl-port-full
    addresses: [{subnetRef: kuttl-port-full, ip: 10.202.2.7}]
    securityGroupRefs: [kuttl-port-full]
    portSecurity: Enabled
    description: Every field
    adminStateUp: false
    macAddress: fa:16:3e:20:02:01
    vnicType: direct
    allowedAddressPairs: [{ip: 192.0.2.7, mac: "fa:16:3e:20:02:02"}]

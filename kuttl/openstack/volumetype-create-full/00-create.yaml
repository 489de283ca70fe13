apiVersion: kuttl.dev/v1beta1
kind: TestStep
apply: [../credentials.yaml]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: VolumeType
metadata: {name: kuttl-volumetype-full}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack-admin}
  resource:
    name: kuttl-volumetype-full-named
    description: Every field
    isPublic: false
    extraSpecs: [{name: volume_backend_name, value: lvmdriver-1}]

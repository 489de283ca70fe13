apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: ../../lib/credentials
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: ServerGroup
metadata: {name: kuttl-servergroup-full}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource:
    name: kuttl-servergroup-full-named
    policy: anti-affinity
    rules: {maxServerPerHost: 2}

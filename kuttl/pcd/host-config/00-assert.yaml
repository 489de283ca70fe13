apiVersion: pcd.keelson.dev/v1alpha1
kind: HostConfig
metadata: {name: config}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {name: config, blueprint: region, networkLabels: {physnet1: eno2}}
---
apiVersion: pcd.keelson.dev/v1alpha1
kind: Host
metadata: {name: kvm1}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]

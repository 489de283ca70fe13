apiVersion: pcd.keelson.dev/v1alpha1
kind: HostConfig
metadata: {name: config}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {liveMigrationInterface: eno2, networkLabels: {physnet1: eno2, physnet2: eno1}, gpuPCI: ["0000:3b:00.0"]}

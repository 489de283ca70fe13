apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
kind: OxideMachineTemplate
metadata: {name: workers}
spec:
  template:
    spec: {nCPUs: 8, memory: 16Gi, diskSize: 100Gi, imageID: "${OXIDE_IMAGE_ID}", dataDisks: [{size: 5Gi}]}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata: {name: workers}
spec:
  clusterName: demo-cluster
  replicas: 2
  selector: {}
  template:
    spec:
      clusterName: demo-cluster
      bootstrap: {dataSecretName: bootstrap}
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: OxideMachineTemplate, name: workers}

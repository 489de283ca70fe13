# A cluster of one machine, which needs no controller but Cluster API's core.
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
kind: OxideCluster
metadata: {name: demo}
spec:
  project: default
  vpc: default
  subnet: default
  credentialsRef: {name: oxide-credentials, namespace: "${NAMESPACE}"}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
kind: OxideMachine
metadata: {name: demo}
spec: {nCPUs: 2, memory: 4Gi, diskSize: 10Gi, imageID: "${OXIDE_IMAGE_ID}"}
---
apiVersion: v1
kind: Secret
metadata: {name: bootstrap}
stringData: {value: "#cloud-config"}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: demo}
spec:
  infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: OxideCluster, name: demo}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata:
  name: demo
  labels: {cluster.x-k8s.io/control-plane: ""}
spec:
  clusterName: demo
  bootstrap: {dataSecretName: bootstrap}
  infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: OxideMachine, name: demo}

# Three control plane machines on three sleds, and two workers, as plain manifests.
#
# It takes Cluster API's core, the Secret default/oxide-credentials and an image named ubuntu. No kubeadm provider is
# used, so the instances boot with the user data below and form no Kubernetes cluster. For one that does, see templates/.
#
#   kubectl apply -f cluster.yaml
#   kubectl get oxideclusters,oxidemachines
#   kubectl delete cluster demo    # Leaves the rack as it was.
apiVersion: v1
kind: Secret
metadata:
  name: demo-bootstrap
stringData:
  value: "#cloud-config\n"
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
kind: OxideCluster
metadata:
  name: demo
spec:
  project: default
  vpc: default
  subnet: default
  credentialsRef: {namespace: default, name: oxide-credentials}
  controlPlaneAntiAffinityPolicy: fail
  apiServerFirewallRule: {}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: demo
spec:
  infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: OxideCluster, name: demo}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
kind: OxideMachine
metadata:
  name: demo-control-plane-0
spec: {nCPUs: 4, memory: 8Gi, diskSize: 50Gi, imageID: ubuntu}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata:
  name: demo-control-plane-0
  labels: {cluster.x-k8s.io/cluster-name: demo, cluster.x-k8s.io/control-plane: ""}
spec:
  clusterName: demo
  bootstrap: {dataSecretName: demo-bootstrap}
  infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: OxideMachine, name: demo-control-plane-0}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
kind: OxideMachine
metadata:
  name: demo-control-plane-1
spec: {nCPUs: 4, memory: 8Gi, diskSize: 50Gi, imageID: ubuntu}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata:
  name: demo-control-plane-1
  labels: {cluster.x-k8s.io/cluster-name: demo, cluster.x-k8s.io/control-plane: ""}
spec:
  clusterName: demo
  bootstrap: {dataSecretName: demo-bootstrap}
  infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: OxideMachine, name: demo-control-plane-1}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
kind: OxideMachine
metadata:
  name: demo-control-plane-2
spec: {nCPUs: 4, memory: 8Gi, diskSize: 50Gi, imageID: ubuntu}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata:
  name: demo-control-plane-2
  labels: {cluster.x-k8s.io/cluster-name: demo, cluster.x-k8s.io/control-plane: ""}
spec:
  clusterName: demo
  bootstrap: {dataSecretName: demo-bootstrap}
  infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: OxideMachine, name: demo-control-plane-2}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
kind: OxideMachineTemplate
metadata:
  name: demo-workers
spec:
  template:
    spec: {nCPUs: 8, memory: 16Gi, diskSize: 100Gi, imageID: ubuntu, dataDisks: [{size: 200Gi}]}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: demo-workers
spec:
  clusterName: demo
  replicas: 2
  selector: {}
  template:
    spec:
      clusterName: demo
      bootstrap: {dataSecretName: demo-bootstrap}
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: OxideMachineTemplate, name: demo-workers}

# The patches replace every `placeholder` below.
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
kind: OxideClusterTemplate
metadata:
  name: oxide
spec:
  template:
    spec:
      project: placeholder
      vpc: placeholder
      subnet: placeholder
      credentialsRef: {name: placeholder, namespace: placeholder}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
kind: OxideMachineTemplate
metadata:
  name: oxide
spec:
  template:
    spec:
      nCPUs: 4
      memory: 8Gi
      diskSize: 50Gi
      imageID: placeholder
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlaneTemplate
metadata:
  name: oxide
spec:
  template:
    spec:
      kubeadmConfigSpec:
        initConfiguration:
          nodeRegistration:
            kubeletExtraArgs:
              - {name: cloud-provider, value: external}
        joinConfiguration:
          nodeRegistration:
            kubeletExtraArgs:
              - {name: cloud-provider, value: external}
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfigTemplate
metadata:
  name: oxide
spec:
  template:
    spec:
      joinConfiguration:
        nodeRegistration:
          kubeletExtraArgs:
            - {name: cloud-provider, value: external}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata:
  name: oxide
spec:
  infrastructure:
    templateRef:
      apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
      kind: OxideClusterTemplate
      name: oxide
  controlPlane:
    templateRef:
      apiVersion: controlplane.cluster.x-k8s.io/v1beta2
      kind: KubeadmControlPlaneTemplate
      name: oxide
    machineInfrastructure:
      templateRef:
        apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
        kind: OxideMachineTemplate
        name: oxide
  workers:
    machineDeployments:
      - class: worker
        bootstrap:
          templateRef:
            apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
            kind: KubeadmConfigTemplate
            name: oxide
        infrastructure:
          templateRef:
            apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
            kind: OxideMachineTemplate
            name: oxide
  variables:
    - name: project
      required: true
      schema:
        openAPIV3Schema: {type: string}
    - name: vpc
      required: false
      schema:
        openAPIV3Schema: {type: string, default: default}
    - name: subnet
      required: false
      schema:
        openAPIV3Schema: {type: string, default: default}
    - name: ipPool
      required: false
      schema:
        openAPIV3Schema: {type: string, default: ""}
    - name: controlPlaneAntiAffinityPolicy
      required: false
      schema:
        openAPIV3Schema: {type: string, enum: [allow, fail]}
    - name: credentialsRef
      required: true
      schema:
        openAPIV3Schema:
          type: object
          required: [name, namespace]
          properties:
            name: {type: string}
            namespace: {type: string}
    - name: controlPlaneMachine
      required: true
      schema:
        openAPIV3Schema:
          type: object
          required: [nCPUs, memory, diskSize, imageID]
          properties:
            nCPUs: {type: integer}
            memory: {type: string}
            diskSize: {type: string}
            imageID: {type: string}
            ipPool: {type: string}
            sshPublicKeys: {type: array, items: {type: string}}
    - name: workerMachine
      required: true
      schema:
        openAPIV3Schema:
          type: object
          required: [nCPUs, memory, diskSize, imageID]
          properties:
            nCPUs: {type: integer}
            memory: {type: string}
            diskSize: {type: string}
            imageID: {type: string}
            ipPool: {type: string}
            sshPublicKeys: {type: array, items: {type: string}}
  patches:
    - name: cluster
      definitions:
        - selector:
            apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
            kind: OxideClusterTemplate
            matchResources: {infrastructureCluster: true}
          jsonPatches:
            - op: add
              path: /spec/template/spec/project
              valueFrom: {variable: project}
            - op: add
              path: /spec/template/spec/vpc
              valueFrom: {variable: vpc}
            - op: add
              path: /spec/template/spec/subnet
              valueFrom: {variable: subnet}
            - op: add
              path: /spec/template/spec/ipPool
              valueFrom: {variable: ipPool}
            - op: add
              path: /spec/template/spec/credentialsRef
              valueFrom: {variable: credentialsRef}
    - name: controlPlaneAntiAffinityPolicy
      enabledIf: "{{ if .controlPlaneAntiAffinityPolicy }}true{{ end }}"
      definitions:
        - selector:
            apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
            kind: OxideClusterTemplate
            matchResources: {infrastructureCluster: true}
          jsonPatches:
            - op: add
              path: /spec/template/spec/controlPlaneAntiAffinityPolicy
              valueFrom: {variable: controlPlaneAntiAffinityPolicy}
    - name: controlPlaneMachine
      definitions:
        - selector:
            apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
            kind: OxideMachineTemplate
            matchResources: {controlPlane: true}
          jsonPatches:
            - op: add
              path: /spec/template/spec
              valueFrom: {variable: controlPlaneMachine}
    - name: workerMachine
      definitions:
        - selector:
            apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
            kind: OxideMachineTemplate
            matchResources: {machineDeploymentClass: {names: [worker]}}
          jsonPatches:
            - op: add
              path: /spec/template/spec
              valueFrom: {variable: workerMachine}

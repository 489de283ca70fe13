apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: "${CLUSTER_NAME}"
spec:
  topology:
    classRef:
      name: oxide
    version: "${KUBERNETES_VERSION}"
    controlPlane:
      replicas: ${CONTROL_PLANE_MACHINE_COUNT}
    workers:
      machineDeployments:
        - class: worker
          name: workers
          replicas: ${WORKER_MACHINE_COUNT}
    variables:
      - name: project
        value: "${OXIDE_PROJECT}"
      - name: vpc
        value: "${OXIDE_VPC:=default}"
      - name: subnet
        value: "${OXIDE_SUBNET:=default}"
      - name: ipPool
        value: ${OXIDE_IP_POOL:=""}
      - name: controlPlaneAntiAffinityPolicy
        value: ${OXIDE_CONTROL_PLANE_ANTI_AFFINITY_POLICY:=allow}
      - name: credentialsRef
        value:
          name: "${OXIDE_SECRET:=oxide-credentials}"
          namespace: "${OXIDE_SECRET_NAMESPACE:=default}"
      - name: controlPlaneMachine
        value:
          nCPUs: ${CONTROL_PLANE_NCPUS:=4}
          memory: "${CONTROL_PLANE_MEMORY:=8Gi}"
          diskSize: "${CONTROL_PLANE_DISK_SIZE:=50Gi}"
          imageID: "${OXIDE_IMAGE_ID}"
      - name: workerMachine
        value:
          nCPUs: ${WORKER_NCPUS:=8}
          memory: "${WORKER_MEMORY:=16Gi}"
          diskSize: "${WORKER_DISK_SIZE:=100Gi}"
          imageID: "${OXIDE_IMAGE_ID}"

# A region has room for one blueprint.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: ../../lib/pcd/state '.blueprints[0] | .laterKey == [1] and .virtualNetworking.vnidRange == "3000:3999"'
---
apiVersion: v1
kind: Secret
metadata: {name: array}
stringData: {password: kuttl-hunter3, thin: "true"}
---
apiVersion: pcd.keelson.dev/v1alpha1
kind: ClusterBlueprint
metadata: {name: second}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: pcd}
  resource: {}

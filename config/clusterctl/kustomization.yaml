# Built by tools/manifests, which renders operator.yaml from the chart and values.yaml.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - namespace.yaml
  - operator.yaml
labels:
  - pairs:
      cluster.x-k8s.io/provider: infrastructure-oxide
    includeTemplates: true

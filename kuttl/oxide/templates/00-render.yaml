# The real clusterctl renders both flavours from a local repository.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/oxide.sh
      new_rack
      repository=$(mktemp -d)
      trap 'rm -rf "$repository"' EXIT
      release=$repository/infrastructure-keelson/v$(keelson --version | cut -d ' ' -f 2)
      mkdir -p "$release"
      cp ../../../templates/*.yaml "$release"
      { kubectl create namespace keelson --dry-run=client -o yaml && echo --- && keelson crds; } >"$release/components.yaml"
      echo "providers: [{name: keelson, type: InfrastructureProvider, url: $release/components.yaml}]" >"$repository/config.yaml"
      set -- --config "$repository/config.yaml" --infrastructure "keelson:${release##*/}"
      clusterctl generate provider "$@" --describe

      set -- "$@" --target-namespace "$NAMESPACE" --kubernetes-version v1.34.0 --control-plane-machine-count 3 \
        --worker-machine-count 2
      export OXIDE_PROJECT=default
      clusterctl generate cluster defaults "$@" >"$repository/defaults.yaml"
      OXIDE_CONTROL_PLANE_ANTI_AFFINITY_POLICY=null clusterctl generate cluster none "$@" >"$repository/none.yaml"
      export OXIDE_SECRET=oxide OXIDE_SECRET_NAMESPACE="$NAMESPACE" OXIDE_CONTROL_PLANE_ANTI_AFFINITY_POLICY=fail
      WORKER_MEMORY=32Gi clusterctl generate cluster classy "$@" --flavor topology >"$repository/classy.yaml"
      k apply -f "$repository/defaults.yaml" -f "$repository/classy.yaml"
      k apply -f "$repository/none.yaml" --dry-run=server -o json |
        is '.items[] | select(.kind == "OxideCluster").spec | has("controlPlaneAntiAffinityPolicy") | not'

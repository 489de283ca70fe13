# What the schema can tell is refused at once.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/oxide.sh
      new_rack
      refused() {
        answer=$(k create --validate=false --dry-run=server -f - 2>&1) && fail "accepted: $answer"
        case $answer in *"$1"*) ;; *) fail "no mention of $1 in: $answer" ;; esac
      }
      oxide_machine m '{memory: "1500Mi"}' | refused GiB
      oxide_machine m '{memory: 1000000000}' | refused GiB
      oxide_machine m '{dataDisks: [{size: "10G"}]}' | refused GiB
      oxide_machine m '{nCPUs: 0}' | refused nCPUs
      oxide_cluster c '{controlPlaneAntiAffinityPolicy: "never"}' | refused '"allow", "fail"'
      oxide_machine m '{memory: 8589934592, diskSize: "10240Mi"}' | k create --dry-run=server -f -
      for kind in cluster machine; do
        oxide_$kind t '{dependsOn: [{kind: "OxideCluster", name: "first"}]}' |
          jq '.kind += "Template" | .spec = {template: {spec}}' | k create --validate=false --dry-run=server -f - -o json |
          is '.spec.template.spec.dependsOn[0].name == "first"'
      done

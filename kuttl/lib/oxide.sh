# shellcheck shell=sh disable=SC2016
# Sourced by every step under kuttl/oxide. A suite has a rack of its own, which its Secret names.
set -eu
export CLUSTERCTL_DISABLE_VERSIONCHECK=true
patience=240

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

k() { kubectl --namespace "$NAMESPACE" "$@"; }

# Runs a command in a second sandbox.
sandbox() { "$(dirname "$(readlink -f "$(command -v keelson)")")/keelson-sandbox" exec "$@"; }

# eventually COMMAND...: repeats it until it succeeds, and shows its last output if it never does.
eventually() {
  deadline=$(($(date +%s) + patience))
  until last=$("$@" 2>&1); do
    [ "$(date +%s)" -lt "$deadline" ] || fail "$*: $last"
    sleep 1
  done
}

# is FILTER: succeeds if the jq filter is true of the JSON on standard input, and shows that JSON if not.
is() {
  json=$(cat)
  [ "$(printf '%s' "$json" | jq "$1")" = true ] || fail "$1 is not true of $(printf '%s' "$json" | jq -c .)"
}

# --- The rack

new_rack() {
  rack=$(curl -fsS --noproxy '*' -X POST "$OXIDE_HOST/_sim/racks")
  k create secret generic oxide --from-literal=oxide-host="$rack" --from-literal=oxide-token="$OXIDE_TOKEN"
  k create secret generic bootstrap --from-literal=value='#cloud-config'
  k create configmap rack --from-literal=url="$rack" --from-literal=before="$(inventory)"
}

# call METHOD PATH [BODY]
call() {
  curl -sS --fail-with-body --noproxy '*' -m 60 -X "$1" -H "Authorization: Bearer $OXIDE_TOKEN" \
    -H 'Content-Type: application/json' ${3:+-d "$3"} "$rack/$2"
}

# create COLLECTION BODY: makes a resource that is not the operator's, and prints its ID.
create() {
  created=$(call POST "v1/$1?project=default" "$(jq -n "{description: \"\"} + ($2)")") || fail "$created"
  printf '%s' "$created" | jq -r .id
}

create_group() { create anti-affinity-groups "{name: \"$1\", policy: \"$2\", failure_domain: \"sled\"}"; }

# In these filters, `instance("a")` is the instance of the OxideMachine a.
instance='def instance($name): .instances[] | select(.name == "capi-\(env.NAMESPACE)-\($name)");'
rack_get() { call GET _sim/state | jq -er "$instance $1"; }
rack_is() { call GET _sim/state | is "$instance $1"; }

# A firewall update gives every rule a new ID.
inventory() {
  call GET _sim/state | jq -c '.vpc_firewall_rules |= (map(del(.id, .time_created, .time_modified)) | sort)'
}

# Takes what the rack holds now as what has to be left at the end.
keep_rack() { k patch configmap rack -p "$(inventory | jq '{data: {before: tojson}}')"; }

inventory_to_keep() { k get configmap rack -o jsonpath='{.data.before}'; }
rack_is_as_it_was() { inventory | is ". == $(inventory_to_keep)"; }

calls_are() { call GET _sim/calls | is "map(select(.userAgent | startswith(\"curl\") | not)) | $1"; }

# Waits for proof that the operator has looked at the rack again, and checks that it changed nothing.
quiet() {
  eventually calls_are 'map(select(.write | not)) | group_by(.path) | any(length >= 4)'
  calls_are 'map(select(.write)) == []'
}

forget_calls() { call DELETE _sim/calls; }

# --- Objects

object_is() {
  k get "$1" -o json | is "def condition(\$type): .status.conditions[]? | select(.type == \$type); $2"
}

# condition OBJECT TYPE STATUS REASON [TEXT]: waits for it, with TEXT in its message.
condition() {
  k wait "$1" --timeout="${patience}s" --for=jsonpath="{.status.conditions[?(@.type==\"$2\")].reason}=$4" ||
    fail "$1 never had $2=$4: $(k get "$1" -o jsonpath='{.status}')"
  eventually object_is "$1" \
    "condition(\"$2\") | .status == \"$3\" and .reason == \"$4\" and (.message | contains(\"${5:-}\"))"
}

running() {
  for name; do
    condition "oxidemachine/$name" Ready True InstanceRunning
  done
}

set_spec() { k patch "$1" --type=merge -p "{\"spec\": $2}"; }

apply() { k create -f -; }

# oxide_cluster NAME [SPEC [METADATA]]: prints an object. The last two are jq objects, merged over the defaults.
oxide_cluster() {
  jq -n --arg name "$1" '{
    apiVersion: "infrastructure.cluster.x-k8s.io/v1alpha1", kind: "OxideCluster",
    metadata: ({name: $name} + '"${3:-null}"'),
    spec: ({project: "default", vpc: "default", subnet: "default",
      credentialsRef: {name: "oxide", namespace: env.NAMESPACE}} + '"${2:-null}"')}'
}

machine_spec='{nCPUs: 2, memory: "4Gi", diskSize: "10Gi", imageID: env.OXIDE_IMAGE_ID}'

oxide_machine() {
  jq -n --arg name "$1" '{
    apiVersion: "infrastructure.cluster.x-k8s.io/v1alpha1", kind: "OxideMachine",
    metadata: ({name: $name} + '"${3:-null}"'), spec: ('"$machine_spec + ${2:-null}"')}'
}

# cluster NAME [SPEC [METADATA]]: applies an OxideCluster, and a Cluster of another name: NAME-cluster.
cluster() {
  {
    oxide_cluster "$@"
    jq -n --arg name "$1" '{
      apiVersion: "cluster.x-k8s.io/v1beta2", kind: "Cluster", metadata: {name: "\($name)-cluster"},
      spec: {infrastructureRef: {apiGroup: "infrastructure.cluster.x-k8s.io", kind: "OxideCluster", name: $name}}}'
  } | apply
}

# machine LABELS NAME [SPEC [METADATA]]: applies an OxideMachine and its Machine, in the cluster `demo`.
machine() {
  labels=$1
  shift
  {
    oxide_machine "$@"
    jq -n --arg name "$1" --arg secret "${bootstrap:-bootstrap}" --argjson labels "$labels" '{
      apiVersion: "cluster.x-k8s.io/v1beta2", kind: "Machine", metadata: {name: $name, labels: $labels},
      spec: {clusterName: "demo-cluster", bootstrap: {dataSecretName: $secret},
        infrastructureRef: {apiGroup: "infrastructure.cluster.x-k8s.io", kind: "OxideMachine", name: $name}}}'
  } | apply
}

control_plane() { machine '{"cluster.x-k8s.io/control-plane": ""}' "$@"; }
worker() { machine '{}' "$@"; }

# The name of the OxideMachine whose instance has the floating IP.
holder() {
  rack_get '.floating_ips[0].instance_id as $id | .instances[] | select(.id == $id).name
    | ltrimstr("capi-\(env.NAMESPACE)-")'
}

# Whether the floating IP has gone from this one of the control plane machines a, b and c to another.
endpoint_has_left() {
  rack_is ".floating_ips[0].instance_id as \$id | any(instance([\"a\", \"b\", \"c\"] - [\"$1\"] | .[]); .id == \$id)"
}

# Deletes every Cluster, and checks that nothing of theirs is left.
tear_down() {
  k delete clusters --all --timeout="${patience}s"
  k get oxideclusters,oxidemachines -o json | is '.items == []'
  rack_is_as_it_was
}

rack=$(k get configmap rack --ignore-not-found -o jsonpath='{.data.url}')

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
  call GET _sim/state | jq --arg rack "$rack" "$inventory"' |
    {kind: "Secret", metadata: {name: "oxide"}, stringData: {"oxide-host": $rack, "oxide-token": env.OXIDE_TOKEN}},
    {kind: "Secret", metadata: {name: "bootstrap"}, stringData: {value: "#cloud-config"}},
    {kind: "ConfigMap", metadata: {name: "rack"}, data: {url: $rack, before: tojson}}
    | .apiVersion = "v1"' | apply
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
inventory='(.vpc_firewall_rules |= (map(del(.id, .time_created, .time_modified)) | sort))'

# Takes what the rack holds now as what has to be left at the end.
keep_rack() { k patch configmap rack -p "$(rack_get "$inventory | {data: {before: tojson}}")"; }

inventory_to_keep() { k get configmap rack -o jsonpath='{.data.before}'; }
rack_is_as_it_was() { rack_is "$inventory == $(inventory_to_keep)"; }

calls_are() { call GET _sim/calls | is "map(select(.userAgent | startswith(\"curl\") | not)) | $1"; }

# Waits for three passes over a cluster, each of which starts one list, and checks that the operator changed nothing.
quiet() {
  eventually calls_are 'map(select(.path == "/v1/floating-ips" and (.query | contains("project=")))) | length >= 3'
  calls_are 'map(select(.write)) == []'
}

forget_calls() { call DELETE _sim/calls; }

# --- Objects

object_is() {
  k get "$1" -o json | is "def condition(\$type): .status.conditions[]? | select(.type == \$type); $2"
}

# condition OBJECT TYPE STATUS REASON [TEXT]: waits for it, with TEXT in its message.
condition() {
  field="{.status.conditions[?(@.type==\"$2\")]"
  seen=$(k wait "$1" --timeout="${patience}s" --for=jsonpath="$field.reason}=$4" -o jsonpath="$field.status} $field.message}") ||
    fail "$1 never had $2=$4: $(k get "$1" -o jsonpath='{.status}')"
  case $seen in
  "$3 "*"${5:-}"*) ;;
  *) eventually object_is "$1" \
    "condition(\"$2\") | .status == \"$3\" and .reason == \"$4\" and (.message | contains(\"${5:-}\"))" ;;
  esac
}

running() {
  k wait oxidemachine "$@" --timeout="${patience}s" --for=condition=Ready ||
    fail "not all of $* ran: $(k get oxidemachines -o jsonpath='{.items[*].status}')"
}

set_spec() { k patch "$1" --type=merge -p "{\"spec\": $2}"; }

# To validate, kubectl would fetch and parse the OpenAPI document of each group, every time.
apply() { k create --validate=false -f -; }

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

# core KIND NAME LABELS SPEC_FIELDS: prints an object of Cluster API's.
core() {
  printf '{"apiVersion": "cluster.x-k8s.io/v1beta2", "kind": "%s", "metadata": {"name": "%s", "labels": %s}, "spec": {%s}}' "$@"
}

infrastructure_ref() {
  printf '"infrastructureRef": {"apiGroup": "infrastructure.cluster.x-k8s.io", "kind": "%s", "name": "%s"}' "$@"
}

# cluster NAME [SPEC [METADATA]]: applies an OxideCluster, and a Cluster of another name: NAME-cluster.
cluster() {
  {
    oxide_cluster "$@"
    core Cluster "$1-cluster" '{}' "$(infrastructure_ref OxideCluster "$1")"
  } | apply
}

# machine LABELS NAME [SPEC [METADATA]]: applies an OxideMachine and its Machine, in the cluster `demo`.
machine() {
  labels=$1
  shift
  {
    oxide_machine "$@"
    core Machine "$1" "$labels" "$(infrastructure_ref OxideMachine "$1"), \"clusterName\": \"demo-cluster\",
      \"bootstrap\": {\"dataSecretName\": \"${bootstrap:-bootstrap}\"}"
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
  left=$(k get oxideclusters,oxidemachines -o name)
  [ -z "$left" ] || fail "still there: $left"
  rack_is_as_it_was
}

rack=$(k get configmap rack --ignore-not-found -o jsonpath='{.data.url}')

//! What Oxide's kinds do across crashes and restarts, and under flags. These tests play Cluster API's core.

mod exactly_one;
mod order;
mod plan;
mod settings;

use keelson_sim::control::{Call, Control};
use keelson_sim::oxide::{self, IMAGE_ID, Settings, TOKEN};
use serde_json::{Value, json};

use crate::harness::{self, Cloud, Namespace, condition, text};

type World = harness::World<Oxide>;

pub const SECRET: &str = "oxide-credentials";
pub const CLUSTER: &str = "OxideCluster/demo";
pub const MACHINE: &str = "OxideMachine/a";
const POLL: &str = "--oxide-poll-period=300ms";

pub struct Oxide(pub oxide::Oxide);

impl Cloud for Oxide {
    const NAMES: &str = "oxide";

    async fn start() -> Self {
        keelson_http::install_crypto();
        Self(oxide::Oxide::start(Settings::instant()).await.unwrap())
    }

    fn control(&self) -> &Control {
        self.0.control()
    }

    /// Rules go by name, since the rack gives each a new ID whenever one changes.
    fn state(&self) -> Value {
        let mut state = self.0.state();
        for rule in state["vpc_firewall_rules"].as_array_mut().unwrap() {
            rule["id"] = rule["name"].clone();
        }
        state
    }

    fn spec_defaults() -> Value {
        json!({})
    }

    async fn add_credentials(&self, namespace: &Namespace) {
        namespace.secret(SECRET, &[("oxide-host", self.0.url()), ("oxide-token", TOKEN)]).await;
    }
}

/// Declares [`CLUSTER`] with every part, and then `fields`.
pub async fn cluster(w: &World, fields: Value) {
    let core = json!({
        "spec": {"infrastructureRef": {"kind": "OxideCluster", "name": "demo"}},
        "status": {"initialization": {"infrastructureProvisioned": true}},
    });
    let spec = json!({
        "project": "default", "vpc": "default", "subnet": "default",
        "credentialsRef": {"namespace": w.name, "name": SECRET},
        "controlPlaneAntiAffinityPolicy": "fail", "apiServerFirewallRule": {"allowedCIDRs": ["192.0.2.9/24"]},
    });
    w.declare_with("Cluster/demo", core).await;
    declare_owned(w, "Cluster/demo", CLUSTER, spec, fields).await;
}

/// Declares a control plane machine with a data disk, and then `fields`.
pub async fn machine(w: &World, object: &str, fields: Value) {
    let owner = object.trim_start_matches("Oxide");
    let core = json!({
        "metadata": {"labels": {"cluster.x-k8s.io/control-plane": ""}},
        "spec": {"clusterName": "demo", "bootstrap": {"dataSecretName": "bootstrap"}},
    });
    let spec =
        json!({"nCPUs": 2, "memory": "4Gi", "diskSize": "10Gi", "imageID": IMAGE_ID, "dataDisks": [{"size": "1Gi"}]});
    w.secret("bootstrap", &[("value", "#cloud-config")]).await;
    w.declare_with(owner, core).await;
    declare_owned(w, owner, object, spec, fields).await;
}

/// The operator ignores the object until it has its owner, which comes last.
async fn declare_owned(w: &World, owner: &str, object: &str, spec: Value, fields: Value) {
    w.declare_with(object, json!({"spec": spec})).await;
    w.patch(object, fields).await;
    set_owner(w, owner, object).await;
}

async fn set_owner(w: &World, owner: &str, object: &str) {
    let owner = w.get(owner).await;
    let (name, uid) = (&owner["metadata"]["name"], &owner["metadata"]["uid"]);
    let reference = json!({"apiVersion": owner["apiVersion"], "kind": owner["kind"], "name": name, "uid": uid});
    let labels = json!({"cluster.x-k8s.io/cluster-name": "demo"});
    w.patch(object, json!({"metadata": {"labels": labels, "ownerReferences": [reference]}})).await;
}

async fn until_true(w: &World, object: &str, type_: &str) -> Value {
    w.until(object, type_, |found| condition(found, type_)["status"] == "True").await
}

/// Waits until the message of `Ready` has `part`, and returns that condition's status.
async fn ready_says(w: &World, object: &str, part: &str) -> String {
    let says = |found: &Value| condition(found, "Ready")["message"].as_str().is_some_and(|it| it.contains(part));
    text(&condition(&w.until(object, part, says).await, "Ready")["status"])
}

/// Waits until [`CLUSTER`] and [`MACHINE`] have nothing left to do.
async fn converged(w: &World) {
    until_true(w, MACHINE, "Ready").await;
    until_true(w, CLUSTER, "FloatingIPAttached").await;
    until_true(w, CLUSTER, "FirewallRuleReady").await;
}

/// Waits for a whole pass over [`CLUSTER`] that begins after this call.
async fn cluster_was_read(w: &World) {
    let is_read = |call: &Call| call.path.ends_with("/vpc-firewall-rules");
    let before = w.calls().iter().filter(|call| is_read(call)).count();
    w.until_calls(before + 3, is_read).await;
}

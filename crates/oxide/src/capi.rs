//! Cluster API's side of the contract: its kinds, its labels, and when a provider may act.

use std::sync::Arc;

use keelson_engine::{Context, KindId, Object, Stance};
use serde_json::Value;

use crate::Settings;

pub const CLUSTER: KindId = KindId { group: "cluster.x-k8s.io", kind: "Cluster" };
pub const MACHINE: KindId = KindId { group: "cluster.x-k8s.io", kind: "Machine" };

pub const CLUSTER_NAME: &str = "cluster.x-k8s.io/cluster-name";
pub const CONTROL_PLANE: &str = "cluster.x-k8s.io/control-plane";
pub const MANAGED_BY: &str = "cluster.x-k8s.io/managed-by";
pub const MOVE: &str = "clusterctl.cluster.x-k8s.io/move";
const DELETE_FOR_MOVE: &str = "clusterctl.cluster.x-k8s.io/delete-for-move";
const PAUSED: &str = "cluster.x-k8s.io/paused";
const WATCH_FILTER: &str = "cluster.x-k8s.io/watch-filter";

pub fn owner_name(object: &Object, kind: KindId) -> Option<&str> {
    let in_group = |api_version: &str| api_version.split('/').next() == Some(kind.group);
    let owner = object.owners.iter().find(|owner| owner.kind == kind.kind && in_group(&owner.api_version))?;
    Some(&owner.name)
}

pub fn owner(context: &dyn Context, of: &Object, kind: KindId) -> Option<Arc<Object>> {
    context.lookup(kind, owner_name(of, kind)?)
}

pub fn spec(object: &Object) -> Value {
    object.spec().unwrap_or_default()
}

pub fn is_watched(settings: &Settings, object: &Object) -> bool {
    settings.watch_filter.as_deref().is_none_or(|value| object.label(WATCH_FILTER) == Some(value))
}

/// For an object that core gives an owner of the kind `owner`. A deletion goes ahead without one.
pub fn stance(settings: &Settings, object: &Object, owner: KindId, cluster: Option<&Object>) -> Stance {
    let unowned = owner_name(object, owner).is_none() && !object.terminating;
    if unowned || !is_watched(settings, object) || object.annotation(DELETE_FOR_MOVE).is_some() {
        Stance::Ignore
    } else if object.annotation(PAUSED).is_some() || cluster.is_some_and(|cluster| spec(cluster)["paused"] == true) {
        Stance::Pause
    } else {
        Stance::Reconcile
    }
}

pub fn is_provisioned(status: &Value) -> bool {
    status["initialization"]["provisioned"] == true
}

pub fn has_infrastructure(cluster_status: &Value) -> bool {
    cluster_status["initialization"]["infrastructureProvisioned"] == true
}

pub fn has_node(machine_status: &Value) -> bool {
    machine_status["nodeRef"].is_object()
}

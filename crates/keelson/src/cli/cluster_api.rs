//! The links that Cluster API's own controllers make and follow, and that no Keelson kind declares.

use std::collections::BTreeMap;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::OwnerReference;
use keelson_engine::{Key, KindId};
use kube::ResourceExt;
use kube::api::DynamicObject;

use super::Catalog;

const CLUSTER: KindId = KindId { group: "cluster.x-k8s.io", kind: "Cluster" };
const CLUSTER_NAME: &str = "cluster.x-k8s.io/cluster-name";

/// Whether other projects have kinds in this group too.
pub fn is_shared(group: &str) -> bool {
    group.ends_with(CLUSTER.group)
}

/// The object that a Cluster's or a Machine's `infrastructureRef` names.
pub fn infrastructure(catalog: &Catalog, key: &Key, object: &DynamicObject) -> Option<Key> {
    let reference = object.data["spec"].get("infrastructureRef").filter(|_| key.kind.group == CLUSTER.group)?;
    let kind = catalog.ids().iter().find(|id| is_shared(id.group) && reference["kind"] == id.kind)?;
    Some(key.sibling(*kind, reference["name"].as_str()?))
}

/// The Cluster that an object belongs to.
pub fn cluster(key: &Key, object: &DynamicObject) -> Option<Key> {
    let name = object.labels().get(CLUSTER_NAME).filter(|_| is_shared(key.kind.group) && key.kind != CLUSTER)?;
    Some(key.sibling(CLUSTER, name))
}

/// Makes each Cluster and Machine the owner of its infrastructure, as Cluster API will once both are applied.
pub fn adopt(catalog: &Catalog, live: &BTreeMap<Key, DynamicObject>, applied: &mut BTreeMap<Key, DynamicObject>) {
    let owners = live.iter().chain(&*applied).filter_map(|(key, object)| {
        let owner = OwnerReference {
            api_version: catalog.get(key.kind)?.descriptor().api_version(),
            kind: key.kind.kind.into(),
            name: key.name.to_string(),
            ..OwnerReference::default()
        };
        Some((infrastructure(catalog, key, object)?, owner))
    });
    for (key, owner) in owners.collect::<Vec<_>>() {
        let owners = applied.get_mut(&key).map(ResourceExt::owner_references_mut);
        if let Some(owners) = owners.filter(|owners| owners.iter().all(|it| it.kind != owner.kind)) {
            owners.push(owner);
        }
    }
}

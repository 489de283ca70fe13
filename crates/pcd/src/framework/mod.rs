//! What the PCD kinds share. A kind implements [`PcdKind`], and [`register`] makes an engine kind of it.

mod adapter;
mod fields;
#[cfg(test)]
pub mod testing;
mod write;

use async_trait::async_trait;
use jiff::Timestamp;
use keelson_engine::schema::{Column, Ref};
use keelson_engine::{Assessment, Descriptor, Halt, Inputs, KindId, Mention, Plan, Policy, Reference, Resource};
use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

pub(crate) use self::adapter::register;
use self::write::Write;
use crate::resmgr::{Collection, Resmgr, text};

/// What every kind's module needs.
pub(crate) mod prelude {
    pub(crate) use async_trait::async_trait;
    pub(crate) use jiff::Timestamp;
    pub(crate) use keelson_engine::schema::{Column, Ref, Rule, immutable, set};
    pub(crate) use keelson_engine::{Assessment, Descriptor, Halt, Inputs, KindId, Mention, Plan, Reference, Resource};
    pub(crate) use keelson_openstack::client::Call;
    pub(crate) use schemars::JsonSchema;
    pub(crate) use serde::{Deserialize, Serialize};
    pub(crate) use serde_json::{Value, json};

    pub(crate) use super::fields::*;
    pub(crate) use super::write::*;
    pub(crate) use super::{
        ASSIGNMENT, BLUEPRINT, CLUSTER, CLUSTER_ROLE, HOST, HOST_CONFIG, HOST_ROLE, PcdKind, Want, available,
        descriptor, find_named, host_mentions, on_host, read_item, same_name, split_id, understand,
    };
    pub(crate) use crate::resmgr::*;
}

const fn kind(kind: &'static str) -> KindId {
    KindId { group: "pcd.keelson.dev", kind }
}

pub(crate) const ASSIGNMENT: KindId = kind("HostConfigAssignment");
pub(crate) const BLUEPRINT: KindId = kind("ClusterBlueprint");
pub(crate) const CLUSTER: KindId = kind("HostCluster");
pub(crate) const CLUSTER_ROLE: KindId = kind("HostClusterRole");
pub(crate) const HOST: KindId = kind("Host");
pub(crate) const HOST_CONFIG: KindId = kind("HostConfig");
pub(crate) const HOST_ROLE: KindId = kind("HostRole");

macro_rules! descriptor {
    ($id:expr, $singular:literal) => {
        keelson_engine::Descriptor {
            id: $id,
            version: "v1alpha1",
            plural: concat!($singular, "s"),
            cloud: "PCD",
            finalizer: concat!("pcd.keelson.dev/", $singular),
            manager: concat!("pcd.keelson.dev/", $singular, "/finalizer"),
            guards: &[keelson_engine::Guard {
                finalizer: concat!("pcd.keelson.dev/", $singular),
                manager: concat!("pcd.keelson.dev/", $singular, "/guard"),
            }],
            relation: false,
        }
    };
}
pub(crate) use descriptor;

#[async_trait]
pub(crate) trait PcdKind: Send + Sync + 'static {
    const DESCRIPTOR: Descriptor;
    const DESCRIPTION: &'static str;
    /// What `import.id` and `status.id` hold.
    const ID: &'static str;
    /// Printer columns between `Available` and `Message`.
    const COLUMNS: &'static [Column] = &[];
    /// resmgr refuses a second resource with one key.
    const UNIQUE: bool = true;
    /// A region's creates run one at a time, whatever their keys.
    const ONE_AT_A_TIME: bool = false;
    /// For a managed object without `managedOptions`.
    const DEFAULT_POLICY: Policy = Policy::Manage;

    /// `spec.resource`.
    type Spec: DeserializeOwned + JsonSchema + Send + Sync;
    /// `spec.import.filter`.
    type Filter: DeserializeOwned + JsonSchema + Send + Sync;
    /// `status.resource`.
    type Status: JsonSchema;

    /// The adapter guards each of them.
    fn references(_spec: &Self::Spec) -> Vec<Reference> {
        Vec::new()
    }

    fn filter_references(_filter: &Self::Filter) -> Vec<Reference> {
        Vec::new()
    }

    /// The import filter, as a query for `find`.
    fn search(filter: &Self::Filter, inputs: &Inputs) -> Result<Value, Halt>;

    /// The adoption key, as a query for `find`. It is stored in claims.
    fn key(want: &Want<'_, Self::Spec>) -> Result<Value, Halt>;

    fn plan_create(want: &Want<'_, Self::Spec>) -> Result<Plan, Halt>;

    fn plan(_want: &Want<'_, Self::Spec>, _have: &Resource) -> Result<Plan, Halt> {
        Ok(Plan::default())
    }

    /// `spec` is absent on imports.
    fn assess(spec: Option<&Self::Spec>, inputs: &Inputs, have: &Resource, now: Timestamp) -> Result<Assessment, Halt>;

    async fn read(resmgr: &Resmgr, id: &str) -> Result<Option<Resource>, Halt>;

    async fn find(resmgr: &Resmgr, query: &Value) -> Result<Vec<Resource>, Halt>;

    async fn delete(resmgr: &Resmgr, have: &Resource) -> Result<(), Halt>;

    /// Holds back a create that resmgr would refuse, or accept and be harmed by.
    async fn admit(_resmgr: &Resmgr, _want: &Want<'_, Self::Spec>) -> Result<(), Halt> {
        Ok(())
    }

    // Few kinds need what follows.

    async fn create(resmgr: &Resmgr, write: &Write) -> Result<String, Halt> {
        write.create(resmgr).await
    }

    /// Holds back an update that resmgr would accept and be harmed by.
    async fn admit_update(_resmgr: &Resmgr, _write: &Write) -> Result<(), Halt> {
        Ok(())
    }

    /// The objects whose resources would rest on this one without naming it: those of these kinds that name
    /// the same Host. It is not deleted while one of them is being created.
    fn carries(_spec: &Self::Spec) -> Option<(&Ref, &'static [KindId])> {
        None
    }

    fn refine_schema(_spec: &mut Value) {}

    fn mentions(_status: &Value) -> Vec<Mention> {
        Vec::new()
    }

    fn needed_by(_have: &Resource) -> Option<String> {
        None
    }
}

/// What a managed object asks for.
pub(crate) struct Want<'a, S> {
    pub spec: &'a S,
    pub inputs: &'a Inputs,
    pub now: Timestamp,
}

impl<S> Want<'_, S> {
    /// The name in resmgr: the one given, or the object's.
    pub fn name<'a>(&'a self, given: Option<&'a str>) -> &'a str {
        given.unwrap_or(&self.inputs.name)
    }
}

pub(crate) fn available(status: impl Serialize) -> Assessment {
    Assessment { available: true, resource: json!(status), ..Assessment::default() }
}

fn item(collection: Collection, body: Value) -> Resource {
    Resource { id: text(&body[collection.key]).to_owned(), marker: None, body }
}

pub(crate) async fn read_item(resmgr: &Resmgr, collection: Collection, id: &str) -> Result<Option<Resource>, Halt> {
    Ok(resmgr.get(collection, id).await?.map(|body| Resource { id: id.into(), marker: None, body }))
}

/// The items that have `name` at the JSON pointer `place`.
pub(crate) async fn find_named(
    resmgr: &Resmgr,
    collection: Collection,
    place: &str,
    name: &Value,
) -> Result<Vec<Resource>, Halt> {
    let all = resmgr.list(collection).await?.into_iter();
    Ok(all.filter(|body| body.pointer(place) == Some(name)).map(|body| item(collection, body)).collect())
}

/// The ID of something that a host has.
pub(crate) fn on_host(host: &str, what: &str) -> String {
    format!("{host}/{what}")
}

pub(crate) fn split_id(id: &str) -> Result<(&str, &str), Halt> {
    id.rsplit_once('/').ok_or_else(|| Halt::invalid(format!("the ID {id:?} has to begin with a host's ID and a slash")))
}

/// Has the Host and the HostCluster read again whenever what is on the host comes, settles or goes.
pub(crate) fn host_mentions(status: &Value) -> Vec<Mention> {
    let busy = keelson_engine::status::summarize(status).settled_at.is_none();
    let mention = |(kind, field): (KindId, &str)| {
        let id = status["resource"][field].as_str()?.to_owned();
        Some(Mention { kind, id, by: text(&status["id"]).to_owned(), busy })
    };
    [(HOST, "hostID"), (CLUSTER, "hostCluster")].into_iter().filter_map(mention).collect()
}

/// Reads a body that holds no secret, since the error may quote it.
pub(crate) fn understand<T: DeserializeOwned>(have: &Resource) -> Result<T, Halt> {
    T::deserialize(&have.body)
        .map_err(|error| Halt::transient(format!("cannot understand what resmgr says of {}: {error}", have.id)))
}

/// For a resource whose name is its ID, and which may have been adopted.
pub(crate) fn same_name(name: &str, have: &Resource) -> Result<(), Halt> {
    let message = || format!("resmgr cannot rename {} to {name}; resource.name has to match", have.id);
    if name == have.id { Ok(()) } else { Err(Halt::invalid(message())) }
}

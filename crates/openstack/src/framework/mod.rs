//! What the OpenStack kinds share. A kind implements [`OpenStackKind`], mostly with pure functions, and
//! [`register`] makes an engine kind of it.

mod adapter;
mod changes;
pub mod credentials;
mod driver;
mod fields;
pub mod ids;
mod observed;
#[cfg(test)]
pub mod testing;

use async_trait::async_trait;
use keelson_engine::schema::{Column, Ref, Rule};
use keelson_engine::status::Report;
use keelson_engine::{
    Assessment, Change, Companion, Context, Descriptor, Guard, Halt, Identity, Inputs, Job, KindId, Mention, Notes,
    Plan, Proof, Reference, Resource, Stage,
};
use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

pub(crate) use self::adapter::register;
pub(crate) use self::driver::{perform, scope, scope_of};
use crate::client::{Api, Call, Collection, Query};

/// The field to which a collection's `normalize` moves a marker.
pub(crate) const MARKER: &str = "keelson:marker";
pub(crate) const CLOUD: &str = "OpenStack";
/// How long to poll for a state that should follow from another, before taking the resource as it is.
pub(crate) const CATCH_UP: std::time::Duration = std::time::Duration::from_secs(30);

/// What every kind's module needs.
pub(crate) mod prelude {
    pub(crate) use async_trait::async_trait;
    pub(crate) use keelson_engine::schema::{Column, KeyedBy, Ref, Rule, immutable, set};
    pub(crate) use keelson_engine::{
        Assessment, Descriptor, Halt, Identity, Inputs, Mention, Plan, Proof, Reference, Stage,
    };
    pub(crate) use schemars::JsonSchema;
    pub(crate) use serde::{Deserialize, Serialize};
    pub(crate) use serde_json::{Value, json};

    pub(crate) use super::changes::{Diff, attributes, change, noting, sorted};
    pub(crate) use super::fields::*;
    pub(crate) use super::ids::*;
    pub(crate) use super::observed::*;
    pub(crate) use super::{
        CATCH_UP, MARKER, OpenStackKind, References, Want, available_if, descriptor, named, stage_if_mutable,
        still_working,
    };
    pub(crate) use crate::client::{Api, Call, Collection, Listed, Query, Service, TagMatch};
}

/// The descriptor of a kind, with ORC's names for its finalizer and field managers.
macro_rules! descriptor {
    ($id:expr, $singular:literal, $plural:literal) => {
        keelson_engine::Descriptor {
            id: $id,
            version: "v1alpha1",
            plural: $plural,
            cloud: $crate::framework::CLOUD,
            finalizer: concat!("openstack.k-orc.cloud/", $singular),
            manager: concat!("openstack.k-orc.cloud/", $singular, "controller/finalizer"),
            guards: &[keelson_engine::Guard {
                finalizer: concat!("openstack.k-orc.cloud/", $singular),
                manager: concat!("openstack.k-orc.cloud/", $singular, "controller"),
            }],
            relation: false,
        }
    };
}
pub(crate) use descriptor;

#[async_trait]
pub(crate) trait OpenStackKind: Send + Sync + 'static {
    const DESCRIPTOR: Descriptor;
    const DESCRIPTION: &'static str;
    const COLLECTION: Collection;
    /// Printer columns between `Available` and `Message`.
    const COLUMNS: &'static [Column] = &[];
    /// What to say of an imported resource that has vanished, if not the usual.
    const GONE: Option<&'static str> = None;

    /// CEL rules on the whole object, for what a rule on the spec cannot see.
    const OBJECT_RULES: &'static [Rule] = &[];

    /// `spec.resource`.
    type Spec: DeserializeOwned + JsonSchema + Send + Sync;
    /// `spec.import.filter`.
    type Filter: DeserializeOwned + JsonSchema + Send + Sync;
    /// Deserialized from the cloud's spelling, and serialized as `status.resource`.
    type Observed: DeserializeOwned + Serialize + JsonSchema;

    /// The name in the cloud, if the spec gives one.
    fn name(_spec: &Self::Spec) -> Option<&str> {
        None
    }

    /// In the order in which waits are reported.
    fn references(_spec: &Self::Spec, _references: &mut References) {}

    fn filter_references(_filter: &Self::Filter, _references: &mut References) {}

    fn search(filter: &Self::Filter, inputs: &Inputs) -> Result<Query, Halt>;

    fn identity(want: &Want<'_, Self::Spec>) -> Result<Identity, Halt>;

    /// The attributes of the create call. Nulls are not sent.
    fn create(want: &Want<'_, Self::Spec>, token: &str) -> Result<Value, Halt>;

    fn plan(_want: &Want<'_, Self::Spec>, _id: &str, _have: &Self::Observed) -> Result<Plan, Halt> {
        Ok(Plan::default())
    }

    /// `spec` is absent on imports. The adapter fills in `resource`.
    fn assess(_spec: Option<&Self::Spec>, _inputs: &Inputs, _have: &mut Self::Observed) -> Assessment {
        available_if(true)
    }

    // Few kinds need what follows.

    /// Adjusts the assembled schemas of spec and status.
    fn refine_schema(_spec: &mut Value, _status: &mut Value) {}

    /// Every kind that `companions` names.
    const COMPANION_KINDS: &'static [KindId] = &[];

    fn companions(_name: &str, _spec: &Self::Spec) -> Vec<Companion> {
        Vec::new()
    }

    fn mentions(_status: &Value) -> Vec<Mention> {
        Vec::new()
    }

    fn lags(_status: &Value, _mention: &Mention) -> bool {
        false
    }

    fn scope(api: &Api) -> String {
        scope(api)
    }

    /// The notes of a resource that is as its spec says: a new one, or one taken over.
    fn initial_notes(_spec: &Self::Spec, _inputs: &Inputs, _created: bool) -> Notes {
        Notes::new()
    }

    fn create_call(_want: &Want<'_, Self::Spec>, attributes: Value) -> Result<Call, Halt> {
        Ok(Call::post(&[Self::COLLECTION.path], Self::COLLECTION.wrap(attributes)))
    }

    /// The ID of what a create call made.
    fn created_id(_call: &Call, reply: Value) -> Result<String, Halt> {
        Ok(Self::COLLECTION.unwrap(reply)?.0)
    }

    async fn get(api: &Api, id: &str) -> Result<Option<Value>, Halt> {
        Ok(api.get(&Self::COLLECTION, id).await?)
    }

    /// Makes a change that has no job.
    async fn apply(api: &Api, _resource: &Resource, change: &Change) -> Result<(), Halt> {
        perform(api, &Self::COLLECTION.service, change).await.map(drop)
    }

    /// Whether the notes of a settled object are behind something that its spec names.
    fn is_outdated(_context: &dyn Context) -> bool {
        false
    }

    fn delete_call(resource: &Resource) -> Call {
        Call::delete(&[Self::COLLECTION.path, &resource.id])
    }

    /// Adjusts the standard status.
    fn refine_status(_report: &Report<'_>, _status: &mut Value) {}

    /// The ID of a kind that has no `status.id`.
    fn id_in(_status: &Value) -> Option<String> {
        None
    }

    /// Adds what a read has to fetch separately.
    async fn complete(_api: &Api, _id: &str, _resource: &mut Value) -> Result<(), Halt> {
        Ok(())
    }

    /// Whether a read has to come with [`Self::history`].
    fn needs_history(_spec: &Self::Spec, _notes: &Notes) -> bool {
        false
    }

    /// The cloud's log of work on the resource, for its field `keelson:history`. It is read first, so that it never
    /// tells of work that the resource does not show yet.
    async fn history(_api: &Api, _id: &str) -> Result<Value, Halt> {
        Ok(Value::Null)
    }

    async fn admit(_api: &Api, _want: &Want<'_, Self::Spec>) -> Result<(), Halt> {
        Ok(())
    }

    /// The job behind a change that is not a single call.
    fn job(_api: &Api, _spec: &Self::Spec, _id: &str, _request: &Value) -> Option<Job> {
        None
    }

    /// A change without which the cloud would refuse to delete the resource.
    fn before_delete(_resource: &Value, _id: &str) -> Option<Change> {
        None
    }

    /// Removes what the cloud leaves behind of a deleted resource.
    async fn sweep(_api: &Api, _id: &str) -> Result<(), Halt> {
        Ok(())
    }

    /// The cloud is deleting the resource already, and would refuse to be asked again.
    fn is_being_deleted(_resource: &Value) -> bool {
        false
    }
}

/// What a managed object asks for.
pub(crate) struct Want<'a, S> {
    pub spec: &'a S,
    /// The name in the cloud.
    pub name: &'a str,
    pub inputs: &'a Inputs,
    /// The project of the credentials.
    pub own_project: Option<&'a str>,
}

impl<S> Want<'_, S> {
    pub fn id(&self, kind: KindId, reference: Option<&Ref>) -> Result<Option<&str>, Halt> {
        self.inputs.optional_id(kind, reference.map(|name| &**name))
    }
}

/// The usual identity: a name that the cloud lets repeat, and nothing of ours in the resource.
pub(crate) fn named(name: &str, query: &Query) -> Identity {
    Identity { query: json!(query), proof: Proof::Newcomer, name: Some(name.into()), unique: false, turn: None }
}

/// The engine polls a resource that is not available.
pub(crate) fn available_if(available: bool) -> Assessment {
    Assessment { available, ..Assessment::default() }
}

/// The wait for work in the cloud, if `busy`.
pub(crate) fn still_working(busy: bool) -> Option<Halt> {
    busy.then(|| Halt::for_resource(CLOUD, "ready"))
}

/// When the target of a reference is needed, given the flag that lets the reference change.
pub(crate) fn stage_if_mutable(flag: Option<bool>) -> Stage {
    if flag == Some(true) { Stage::Always } else { Stage::Create }
}

pub(crate) struct References {
    guard: Option<Guard>,
    list: Vec<Reference>,
}

impl References {
    pub fn new(descriptor: &Descriptor) -> Self {
        Self { guard: descriptor.guards.first().copied(), list: Vec::new() }
    }

    /// Needed to create the resource, and kept while it exists.
    pub fn guarded<'a>(&mut self, kind: KindId, names: impl IntoIterator<Item = &'a Ref>) -> &mut Self {
        self.guarded_at(Stage::Create, kind, names)
    }

    pub fn guarded_at<'a>(
        &mut self,
        stage: Stage,
        kind: KindId,
        names: impl IntoIterator<Item = &'a Ref>,
    ) -> &mut Self {
        let guard = self.guard;
        self.list.extend(names.into_iter().map(|name| Reference { guard, ..Reference::to(kind, &**name).at(stage) }));
        self
    }

    /// Needed to find or create the resource, and free to go afterwards.
    pub fn unguarded<'a>(&mut self, kind: KindId, names: impl IntoIterator<Item = &'a Ref>) -> &mut Self {
        self.list.extend(names.into_iter().map(|name| Reference::to(kind, &**name)));
        self
    }

    /// Those that fit none of the usual shapes.
    pub fn others(&mut self, references: impl IntoIterator<Item = Reference>) -> &mut Self {
        self.list.extend(references);
        self
    }

    /// Needed to create the resource, and read afterwards for as long as it is there.
    pub fn followed<'a>(&mut self, kind: KindId, names: impl IntoIterator<Item = &'a Ref>) -> &mut Self {
        self.list.extend(names.into_iter().map(|name| Reference::to(kind, &**name).at(Stage::Follow)));
        self
    }

    pub fn into_list(self) -> Vec<Reference> {
        self.list
    }
}

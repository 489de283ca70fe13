//! What the oVirt kinds share. A kind implements [`OvirtKind`], mostly with pure functions, and [`register`]
//! makes an engine kind of it.
//!
//! An ID is the UUIDs in the resource's path, joined by `/`. A NIC at `vms/V/nics/N` has the ID `V/N`, so
//! it can be read, imported and adopted with nothing else known.

mod adapter;
pub mod changes;
mod driver;
pub mod fields;
pub mod ids;
#[cfg(test)]
pub mod testing;

use std::time::Duration;

use async_trait::async_trait;
use keelson_engine::schema::Column;
use keelson_engine::{
    Assessment, Context, Descriptor, Halt, Identity, Inputs, Job, Mention, Notes, Plan, Proof, Reference,
};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub use self::adapter::register;
use crate::client::xml::Tree;
use crate::client::{Api, Call};

pub const CLOUD: &str = "oVirt";

/// What every kind's module needs.
pub mod prelude {
    pub use async_trait::async_trait;
    pub use keelson_engine::schema::{Column, Ref, Rule, immutable};
    pub use keelson_engine::{Assessment, Context, Descriptor, Halt, Identity, Inputs, Notes, Plan, Proof, Reference};
    pub use schemars::JsonSchema;
    pub use serde::{Deserialize, Serialize};
    pub use serde_json::{Value, json};

    pub use super::changes::{Diff, change, note, step};
    pub use super::fields::*;
    pub use super::ids::*;
    pub use super::{Amendment, Have, OvirtKind, Query, Reading, Want, available, not_ready, unavailable};
    pub use crate::client::xml::Tree;
    pub use crate::client::{Api, Call, lookup};
}

#[async_trait]
pub trait OvirtKind: Send + Sync + 'static {
    const DESCRIPTOR: Descriptor;
    const DESCRIPTION: &'static str;
    /// The collections on the way to the resource.
    const PATH: &'static [&'static str];
    const ELEMENT: &'static str;
    /// The resource is read from its collection, where an absence is unambiguous.
    const READ_FROM_LIST: bool = false;
    /// Follows the path when the resource is read by itself.
    const READ_QUERY: &'static str = "";
    /// Printer columns between `Available` and `Message`.
    const COLUMNS: &'static [Column] = &[];

    /// `spec.resource`.
    type Spec: DeserializeOwned + JsonSchema + Send + Sync;
    /// `spec.import.filter`.
    type Filter: DeserializeOwned + JsonSchema + Send + Sync;
    /// `status.resource`.
    type Observed: Serialize + JsonSchema;

    /// In the order in which waits are reported.
    fn references(_spec: &Self::Spec) -> Vec<Reference> {
        Vec::new()
    }

    fn filter_references(_filter: &Self::Filter) -> Vec<Reference> {
        Vec::new()
    }

    fn search(filter: &Self::Filter, inputs: &Inputs) -> Result<Query, Halt>;

    fn identity(want: &Want<'_, Self::Spec>) -> Result<Identity, Halt>;

    /// The ID of the parent of the collection that was searched, and the matches in it.
    async fn find(api: &Api, query: &Query) -> Result<(Option<String>, Vec<Value>), Halt> {
        Ok((query.parent.clone(), members::<Self>(api, query).await?))
    }

    fn create(want: &Want<'_, Self::Spec>, token: &str) -> Result<Call, Halt>;

    /// Waits until the engine can take the create, and looks up the names in it.
    async fn admit(_api: &Api, _want: &Want<'_, Self::Spec>) -> Result<Amendment, Halt> {
        Ok(Amendment::default())
    }

    fn observe(have: &Have<'_>) -> Self::Observed;

    /// `spec` is absent on imports. The driver fills in `resource`.
    fn assess(_spec: Option<&Self::Spec>, _have: &Have<'_>) -> Assessment {
        available()
    }

    fn plan(_spec: &Self::Spec, _have: &Have<'_>) -> Result<Plan, Halt> {
        Ok(Plan::default())
    }

    fn plan_delete(_spec: &Self::Spec, _have: &Have<'_>) -> Result<Plan, Halt> {
        Ok(Plan::default())
    }

    /// The call that deletes the resource at `path`.
    async fn deletion(_api: &Api, path: String, _body: &Value) -> Result<Call, Halt> {
        Ok(Call::delete(path))
    }

    // Few kinds need what follows.

    /// Adds what a read has to fetch separately. A null body means that the resource is gone.
    async fn complete(_api: &Api, _reading: &Reading<'_, Self::Spec>, _body: &mut Value) -> Result<(), Halt> {
        Ok(())
    }

    /// Waits for objects that the spec does not name: before the create, or before the deletion if the
    /// object is terminating.
    fn gate(_spec: &Self::Spec, _context: &dyn Context) -> Result<(), Halt> {
        Ok(())
    }

    fn inherits(_want: &Want<'_, Self::Spec>, _id: &str) -> bool {
        false
    }

    /// The notes of a resource that is about to be created. They outlive a create that is lost, so each
    /// holds the ID of the resource that it is about.
    fn first_notes(_want: &Want<'_, Self::Spec>, _token: &str) -> Notes {
        Notes::new()
    }

    /// The job behind the change that has no call.
    fn job(_api: &Api, _spec: &Self::Spec, _id: &str) -> Option<Job> {
        None
    }

    fn default_resync(_spec: Option<&Self::Spec>) -> Option<Duration> {
        None
    }

    fn mentions(_status: &Value) -> Vec<Mention> {
        Vec::new()
    }
}

/// What a managed object asks for.
pub struct Want<'a, S> {
    pub spec: &'a S,
    pub inputs: &'a Inputs,
}

impl<S> Want<'_, S> {
    /// The name in the spec, or else the object's.
    pub fn name<'a>(&'a self, given: Option<&'a str>) -> &'a str {
        given.unwrap_or(&self.inputs.name)
    }
}

/// What the engine said of a resource.
pub struct Have<'a> {
    pub id: &'a str,
    pub path: String,
    pub body: &'a Value,
    pub inputs: &'a Inputs,
    pub now: jiff::Timestamp,
}

impl Have<'_> {
    /// One of the UUIDs in the ID.
    pub fn part(&self, index: usize) -> String {
        self.id.split('/').nth(index).unwrap_or_default().to_owned()
    }

    /// Whether the note `name` is about this resource.
    pub fn is_noted(&self, name: &str) -> bool {
        self.inputs.notes.get(name).is_some_and(|note| note == self.id)
    }
}

/// On whose behalf a resource is read.
pub struct Reading<'a, S> {
    pub id: &'a str,
    pub spec: Option<&'a S>,
    /// As of the start of the pass.
    pub notes: &'a Notes,
    pub terminating: bool,
}

/// What lookups add to a create call.
#[derive(Default)]
pub struct Amendment {
    pub path: Option<String>,
    /// Members of the root element, which replace those of the same name.
    pub members: Value,
}

impl From<Value> for Amendment {
    fn from(members: Value) -> Self {
        Self { path: None, members }
    }
}

/// Which resources to find. It is stored in claims, so its format has to stay readable.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Query {
    /// The ID of the resource that holds the collection.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent: Option<String>,
    /// The last UUID of the resource's own ID.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The name or ID of a cluster or a storage domain.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub version: Option<i64>,
}

impl Query {
    pub fn named(name: &str) -> Self {
        Self { name: Some(name.into()), ..Self::default() }
    }

    pub fn member(parent: &str, id: &str) -> Self {
        Self { parent: Some(parent.into()), id: Some(id.into()), ..Self::default() }
    }

    /// The usual identity: the engine refuses a second match, and the resource carries nothing of ours.
    pub fn identity(&self) -> Identity {
        let parts: Vec<&str> = [&self.parent, &self.id, &self.name].into_iter().flatten().map(|it| &**it).collect();
        Identity { query: json!(self), proof: Proof::Newcomer, name: Some(parts.join("/")), unique: true, turn: None }
    }
}

/// The path of a resource from its ID, or of a collection from its parent's.
pub fn path<K: OvirtKind + ?Sized>(id: Option<&str>) -> String {
    let mut ids = id.into_iter().flat_map(|id| id.split('/'));
    let segments = K::PATH.iter().flat_map(|collection| [Some(*collection), ids.next()]);
    segments.flatten().collect::<Vec<_>>().join("/")
}

/// The matches of a query in a collection that has no search.
pub async fn members<K: OvirtKind + ?Sized>(api: &Api, query: &Query) -> Result<Vec<Value>, Halt> {
    let mut found = api.list(&path::<K>(query.parent.as_deref()), K::ELEMENT).await?;
    let fits = |wanted: &Option<String>, value: &str| wanted.as_ref().is_none_or(|wanted| wanted == value);
    found.retain(|member| fits(&query.id, member.text("id")) && fits(&query.name, member.text("name")));
    Ok(found)
}

pub fn available() -> Assessment {
    Assessment { available: true, ..Assessment::default() }
}

pub fn unavailable(halt: Halt) -> Assessment {
    Assessment { halt: Some(halt), ..Assessment::default() }
}

pub fn not_ready() -> Halt {
    Halt::for_resource(CLOUD, "ready")
}

//! What a kind does in the cloud. The async methods are calls; the others are pure.

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use futures::future::BoxFuture;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::status::Condition;
use crate::{Change, Failure, Halt, Inputs, Notes, Plan};

/// One object's spec, joined to a connection.
#[async_trait]
pub trait Driver: Send + Sync {
    /// What the credentials can see, such as a project. "Not found" is believed only in the scope in
    /// which the resource was last seen.
    fn scope(&self) -> String;

    /// `None` has to mean that the cloud said so.
    async fn read(&self, id: &str) -> Result<Option<Resource>, Halt>;

    /// Stands in for `read` in a poll or a resync, when the last was `since` ago. What it shows has to be
    /// younger than that.
    async fn glimpse(&self, _id: &str, _since: Duration) -> Glimpse {
        Glimpse::Unlisted
    }

    /// Every resource that matches a query from `search` or `identity`. A query is stored in claims, so
    /// its format has to stay readable.
    async fn find(&self, query: &Value) -> Result<Vec<Resource>, Halt>;

    /// What to say of an imported resource that has vanished, if not the usual.
    fn gone_message(&self) -> Option<&'static str> {
        None
    }

    /// The import filter as a query.
    fn search(&self, inputs: &Inputs) -> Result<Value, Halt>;

    fn identity(&self, inputs: &Inputs) -> Result<Identity, Halt>;

    /// Whether a match came with a resource that Keelson created, as a VM's NIC comes from its template.
    /// It is adopted without being asked for.
    fn inherits(&self, _inputs: &Inputs, _resource: &Resource) -> bool {
        false
    }

    /// Whether `--adopt-by-name` makes a relation that is found in place the object's own.
    fn adopts_relation_by_name(&self) -> bool {
        false
    }

    /// The one change that creates the resource. `token` is the ID or marker that [`Proof`] speaks of.
    fn plan_create(&self, inputs: &Inputs, token: &str) -> Result<Plan, Halt>;

    /// Waits while the cloud is not ready for the create. Runs under the lock of [`Identity::turn`].
    async fn admit(&self, _inputs: &Inputs) -> Result<(), Halt> {
        Ok(())
    }

    /// Sends the create, and returns the new ID. A wait means that the cloud refused it for now.
    async fn create(&self, change: &Change) -> Result<String, Halt>;

    fn assess(&self, inputs: &Inputs, resource: &Resource) -> Result<Assessment, Halt>;

    /// What would make the resource match the spec.
    fn plan(&self, inputs: &Inputs, resource: &Resource) -> Result<Plan, Halt>;

    /// Makes one change. Long work is returned as a job, which runs outside any pass.
    async fn apply(&self, resource: &Resource, change: &Change) -> Result<Option<Job>, Halt>;

    /// The notes to store once a change has been made, or its job has succeeded. A crash can lose them, so
    /// the change has to be safe to repeat.
    fn notes_after(&self, _change: &Change) -> Notes {
        Notes::new()
    }

    /// What has to happen before `delete`, which is called once a fresh read leaves no change to make.
    fn plan_delete(&self, _inputs: &Inputs, _resource: &Resource) -> Result<Plan, Halt> {
        Ok(Plan::default())
    }

    /// Starts the deletion; the engine polls until `read` finds nothing. A deletion of several steps
    /// returns a wait after each but the last.
    async fn delete(&self, resource: &Resource) -> Result<(), Halt>;

    /// What else in the cloud has come to rely on the resource, so that it has to outlive its object.
    fn needed_by(&self, _resource: &Resource) -> Option<String> {
        None
    }

    /// Removes what the cloud leaves behind of a deleted resource. The object stays until this succeeds.
    async fn sweep(&self, _id: &str) -> Result<(), Halt> {
        Ok(())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Resource {
    pub id: String,
    /// The claim token that the resource carries, if any.
    pub marker: Option<String>,
    /// Whatever the driver read. It may join several cloud resources.
    pub body: Value,
}

/// What a list that serves many objects shows of one resource.
#[derive(Clone, Debug, PartialEq)]
pub enum Glimpse {
    Seen(Resource),
    /// The next list may begin after this long.
    After(Duration),
    /// The resource has to be read by itself. It may well exist.
    Unlisted,
}

/// How to recognise an object's resource without knowing its ID.
#[derive(Clone, Debug, PartialEq)]
pub struct Identity {
    /// The adoption key.
    pub query: Value,
    pub proof: Proof,
    /// The part of the key that overlapping keys share, usually the name. Creates that share it run one
    /// at a time. `None` means that the key identifies nothing, so strangers that match it are ignored.
    pub name: Option<String>,
    /// The cloud refuses a second resource with this key.
    pub unique: bool,
    /// Creates that share a turn also run one at a time.
    pub turn: Option<String>,
}

/// What shows that a resource came from our create call, strongest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Proof {
    /// Its ID is the claim's token.
    ChosenId,
    /// It carries the claim's token.
    Marker,
    /// It matches the key, was not there before the call, and no other object holds it.
    Newcomer,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Assessment {
    pub available: bool,
    /// What is left to wait for, or what has gone wrong.
    pub halt: Option<Halt>,
    /// The reason and message of an Event, for a cause that the conditions have no room for.
    pub warning: Option<(&'static str, String)>,
    /// Becomes `status.resource`, less its nulls and empty lists.
    pub resource: Value,
    /// Further conditions and top-level status fields. Each stands until it is set again.
    pub conditions: Vec<Condition>,
    pub fields: Map<String, Value>,
    /// Spec fields that the kind fills in, as a merge patch. They are written before the status.
    pub spec: Map<String, Value>,
}

/// Work that outlasts a pass. It is dropped when its object is paused or deleted.
pub struct Job {
    pub progress: Progress,
    pub work: BoxFuture<'static, Result<(), Failure>>,
}

/// A job's latest word on how far it has come.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<Mutex<String>>);

impl Progress {
    pub fn set(&self, text: impl Into<String>) {
        *self.0.lock() = text.into();
    }

    pub fn get(&self) -> String {
        self.0.lock().clone()
    }
}

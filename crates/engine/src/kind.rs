//! What a kind tells the engine about its objects. What it does in the cloud is in [`crate::Driver`].

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use kube::api::ApiResource;
use serde_json::Value;

use crate::status::{self, Report, Summary};
use crate::{Driver, Failure, Guard, Halt, Inputs, Key, Notes, Object, Reference, SecretData};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct KindId {
    pub group: &'static str,
    pub kind: &'static str,
}

pub const SECRET: KindId = KindId { group: "", kind: "Secret" };

#[derive(Clone, Copy, Debug)]
pub struct Descriptor {
    pub id: KindId,
    pub version: &'static str,
    pub plural: &'static str,
    /// The cloud's name, for messages.
    pub cloud: &'static str,
    /// The finalizer on this kind's own objects.
    pub finalizer: &'static str,
    /// The field manager that applies that finalizer and the claim.
    pub manager: &'static str,
    /// Every guard that this kind's references use.
    pub guards: &'static [Guard],
    /// The resource only joins others. Several objects may describe it, and one that finds it in place
    /// uses it without owning it.
    pub relation: bool,
}

impl Descriptor {
    pub fn api_version(&self) -> String {
        format!("{}/{}", self.id.group, self.version).trim_start_matches('/').to_owned()
    }

    pub fn api_resource(&self) -> ApiResource {
        ApiResource {
            group: self.id.group.into(),
            version: self.version.into(),
            api_version: self.api_version(),
            kind: self.id.kind.into(),
            plural: self.plural.into(),
        }
    }
}

#[async_trait]
pub trait Kind: Send + Sync {
    fn descriptor(&self) -> &Descriptor;

    /// The CustomResourceDefinition. Null for a kind that another project defines, and that is only watched.
    fn crd(&self) -> Value;

    /// Reads from a spec, given as JSON text, what the engine has to know of it.
    fn declare(&self, name: &str, spec: &str) -> Result<Declaration, Failure>;

    /// Whether a pass may go ahead. Asked first, in every pass.
    fn stance(&self, _context: &dyn Context) -> Stance {
        Stance::Reconcile
    }

    /// Earlier spellings of the kind's finalizer, which count as its own.
    fn former_finalizers(&self) -> &'static [&'static str] {
        &[]
    }

    /// The kinds of the [`Companion`]s that it can declare. The operator may create and delete no others.
    fn companion_kinds(&self) -> &'static [KindId] {
        &[]
    }

    /// The label by which [`Context::labelled`] finds this kind's objects.
    fn indexed_label(&self) -> Option<&'static str> {
        None
    }

    /// Reaches the cloud on behalf of one object, for one pass.
    async fn connect(&self, context: &dyn Context) -> Result<Box<dyn Driver>, Halt>;

    /// The notes that an object would have by now, for a settled one that is taken over without a claim.
    fn inherited_notes(&self, _object: &Object, _inputs: &Inputs) -> Notes {
        Notes::new()
    }

    /// Whether something besides the spec has changed since a settled object was last applied.
    fn is_outdated(&self, _context: &dyn Context) -> bool {
        false
    }

    /// The resources of other objects that this one's status speaks of.
    fn mentions(&self, _status: &Value) -> Vec<Mention> {
        Vec::new()
    }

    /// Whether the status of a settled object disagrees with what another says of its resource.
    fn lags(&self, _status: &Value, _mention: &Mention) -> bool {
        false
    }

    /// Turns the outcome of a pass into a status. A kind that replaces this replaces `summarize` too.
    fn render(&self, report: &Report<'_>) -> Value {
        status::render(report)
    }

    fn summarize(&self, status: &Value) -> Summary {
        status::summarize(status)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Stance {
    Reconcile,
    /// Says so in the status, and changes nothing else.
    Pause,
    /// Writes nothing at all.
    Ignore,
    /// The object has no resource, only this status.
    Publish(Value),
}

/// The cluster, as one object sees it. The object is woken when anything that it asked for changes.
#[async_trait]
pub trait Context: Send + Sync {
    fn object(&self) -> &Object;

    fn lookup(&self, kind: KindId, name: &str) -> Option<Arc<Object>>;

    /// The objects of `kinds` that name the object `name` of kind `target`, in order. A new one wakes nobody.
    fn referrers(&self, target: KindId, name: &str, kinds: &[KindId]) -> Vec<Arc<Object>>;

    /// The objects in this namespace whose [`Kind::indexed_label`] has this value, by name.
    fn labelled(&self, kind: KindId, value: &str) -> Vec<Arc<Object>>;

    async fn secret(&self, name: &str) -> Result<Arc<SecretData>, Halt> {
        self.secret_at(&self.object().key.sibling(SECRET, name)).await
    }

    /// A Secret in any namespace, if this one may use it.
    async fn secret_at(&self, key: &Key) -> Result<Arc<SecretData>, Halt>;

    /// The claim's token.
    fn token(&self) -> &str;

    /// The claim's notes, as the pass found them.
    fn notes(&self) -> &Notes;

    /// How long the object has been unsettled.
    fn waited(&self) -> Duration;
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Declaration {
    pub policy: Policy,
    /// In the order in which waits are reported.
    pub references: Vec<Reference>,
    /// `None` takes the operator's default, and zero turns resync off.
    pub resync: Option<Duration>,
    /// Tells apart the clouds that one namespace reaches, so that passes stuck on one leave room for the rest.
    pub lane: String,
    pub companions: Vec<Companion>,
    /// An ID that the spec records. The object takes that resource over, and never gets another.
    pub pinned: Option<String>,
    /// The resource is only the sum of its parts. Its ID is the claim's token, `plan` makes the parts, and
    /// `read` finds nothing only once a deletion has removed them all.
    pub assembly: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Policy {
    #[default]
    Manage,
    /// Managed, and left in the cloud when the object is deleted.
    ManageThenDetach,
    ImportById(String),
    ImportByFilter,
}

impl Policy {
    pub fn is_managed(&self) -> bool {
        matches!(self, Self::Manage | Self::ManageThenDetach)
    }
}

/// An object that the engine creates once this one's resource exists, and deletes before that resource.
#[derive(Clone, Debug, PartialEq)]
pub struct Companion {
    pub kind: KindId,
    pub name: String,
    /// `None` when the object is not wanted.
    pub spec: Option<Value>,
}

/// One object's word on another's resource: a server says that it has this port. When the word changes,
/// the objects of that resource are read again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mention {
    pub kind: KindId,
    pub id: String,
    /// The ID of the resource that speaks.
    pub by: String,
    /// The speaker is still changing the resource.
    pub busy: bool,
}

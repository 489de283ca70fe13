//! The lifecycle that every Keelson kind shares. It knows no cloud.
//!
//! A cloud crate implements [`Kind`] and [`Driver`]; [`run`] does the rest. Both traits are object safe and
//! exchange JSON, so the engine is compiled once however many kinds there are.

mod cache;
mod claim;
mod cluster;
mod depends_on;
mod driver;
mod engine;
pub mod estate;
mod halt;
mod inputs;
mod kind;
mod lifecycle;
mod locks;
mod memo;
mod metrics;
mod object;
mod plan;
pub mod preview;
mod queue;
mod reference;
pub mod schema;
pub mod status;

pub use cluster::map_event;
pub use driver::{Assessment, Driver, Glimpse, Identity, Job, Progress, Proof, Resource};
pub use engine::{Options, Supervision, run};
pub use halt::{Class, Failure, Halt, Wait};
pub use inputs::{Dependency, Inputs, Notes, SecretData};
pub use kind::{Companion, Context, Declaration, Descriptor, Kind, KindId, Mention, Policy, SECRET, Stance};
pub use locks::Locks;
pub use metrics::Metrics;
pub use object::{Key, Object};
pub use plan::{Change, FieldChange, Plan};
pub use reference::{Guard, Needs, Reference, Stage};

/// The annotations that the engine reads or writes.
pub mod annotations {
    /// The ID of an existing resource that the object may take over.
    pub const ADOPT: &str = "keelson.dev/adopt";
    /// On a Secret: the other namespaces that may use it, separated by commas, or `*`.
    pub const ALLOWED_NAMESPACES: &str = "keelson.dev/allowed-namespaces";
    /// Written by the engine: which resource is the object's own.
    pub const CLAIM: &str = "keelson.dev/claim";
    /// Any value but `false` stops all action on the object.
    pub const PAUSED: &str = "keelson.dev/paused";
}

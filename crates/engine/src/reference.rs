//! How one object names another. The same declaration serves the watches, the waits and the guards.

use crate::{Key, KindId};

#[derive(Clone, Debug, PartialEq)]
pub struct Reference {
    pub kind: KindId,
    pub name: String,
    /// `None` is the referrer's own. Only a Secret can allow another.
    pub namespace: Option<String>,
    pub stage: Stage,
    pub needs: Needs,
    /// Keeps the target from being deleted while the reference stands.
    pub guard: Option<Guard>,
    /// A label that goes on the target with the guard, unless other namespaces may use the target.
    pub label: Option<&'static str>,
    /// The target may name the referrer in turn. The guard then ends once the referrer is being deleted, or
    /// neither could ever go.
    pub mutual: bool,
}

/// When the target has to be ready.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// To reach the cloud at all. Checked first, and reported alone.
    Connect,
    /// To find or create the resource.
    Create,
    /// To update the resource, once it exists.
    Update,
    /// To create the resource and to update it.
    Always,
    /// To create the resource. Afterwards the target is read while it is there, and may go.
    Follow,
}

/// What makes the target ready.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Needs {
    Existence,
    /// It has a resource, and is not being deleted.
    Id,
    Availability,
}

/// A finalizer on the target, and the field manager that applies it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Guard {
    pub finalizer: &'static str,
    pub manager: &'static str,
}

impl Reference {
    /// An unguarded reference whose target has to be Available before the resource is created.
    pub fn to(kind: KindId, name: impl Into<String>) -> Self {
        let needs = if kind == crate::SECRET { Needs::Existence } else { Needs::Availability };
        let name = name.into();
        Self { kind, name, namespace: None, stage: Stage::Create, needs, guard: None, label: None, mutual: false }
    }

    pub fn target(&self, referrer: &Key) -> Key {
        match &self.namespace {
            Some(namespace) => Key::new(self.kind, namespace, &self.name),
            None => referrer.sibling(self.kind, &self.name),
        }
    }

    pub fn guarded(self, guard: Guard) -> Self {
        Self { guard: Some(guard), ..self }
    }

    pub fn at(self, stage: Stage) -> Self {
        Self { stage, ..self }
    }

    pub fn needing(self, needs: Needs) -> Self {
        Self { needs, ..self }
    }
}

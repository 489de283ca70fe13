//! All that a kind's pure functions may know besides the spec and the resource.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::{Failure, Halt, KindId, Mention, SECRET};

/// What a kind has to remember and cannot read back from the cloud. Notes live in the claim.
pub type Notes = BTreeMap<String, Value>;

#[derive(Clone, Debug, Default)]
pub struct Inputs {
    pub name: String,
    pub generation: i64,
    /// The referenced objects that are ready.
    pub dependencies: Vec<Dependency>,
    pub notes: Notes,
    /// The status before this pass.
    pub status: Value,
    /// What other objects say of this one's resource.
    pub mentions: Vec<Mention>,
    /// How long the object has been unsettled.
    pub waited: Duration,
    /// The progress of the running job, or the failure of the last one.
    pub job: Option<Result<String, Failure>>,
}

#[derive(Clone, Debug)]
pub struct Dependency {
    pub kind: KindId,
    pub name: String,
    /// The cloud ID, or a Secret's [revision](crate::Object::revision).
    pub id: Option<String>,
    /// JSON text.
    pub status: Arc<str>,
    pub secret: Option<Arc<SecretData>>,
}

impl Inputs {
    fn dependency(&self, kind: KindId, name: &str) -> Option<&Dependency> {
        self.dependencies.iter().find(|dependency| dependency.kind == kind && dependency.name == name)
    }

    /// The cloud ID behind a reference.
    pub fn id(&self, kind: KindId, name: &str) -> Result<&str, Halt> {
        self.dependency(kind, name)
            .and_then(|dependency| dependency.id.as_deref())
            .ok_or_else(|| Halt::for_object(kind, name, "ready"))
    }

    pub fn optional_id(&self, kind: KindId, name: Option<&str>) -> Result<Option<&str>, Halt> {
        name.map(|name| self.id(kind, name)).transpose()
    }

    /// A referenced object's `status.resource`, once that object is ready.
    pub fn resource<T: DeserializeOwned>(&self, kind: KindId, name: &str) -> Option<T> {
        let status: Value = serde_json::from_str(&self.dependency(kind, name)?.status).ok()?;
        T::deserialize(status.get("resource")?).ok()
    }

    /// A text field of a referenced object's `status.resource`. Waits while it is empty.
    pub fn field(&self, kind: KindId, name: &str, field: &str) -> Result<String, Halt> {
        self.resource::<Value>(kind, name)
            .and_then(|resource| resource[field].as_str().filter(|text| !text.is_empty()).map(str::to_owned))
            // In a preview, a resource that is still to be created has only a stand-in for its ID.
            .or_else(|| self.id(kind, name).ok().filter(|id| crate::preview::is_unknown(id)).map(str::to_owned))
            .ok_or_else(|| Halt::for_object(kind, name, "ready"))
    }

    pub fn secret(&self, name: &str) -> Result<&SecretData, Halt> {
        self.dependency(SECRET, name)
            .and_then(|dependency| dependency.secret.as_deref())
            .ok_or_else(|| Halt::for_object(SECRET, name, "created"))
    }

    pub fn note<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        T::deserialize(self.notes.get(name)?).ok()
    }
}

#[derive(Default, PartialEq, Eq)]
pub struct SecretData(BTreeMap<String, Vec<u8>>);

impl SecretData {
    pub fn get(&self, key: &str) -> Option<&[u8]> {
        self.0.get(key).map(Vec::as_slice)
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = &[u8]> {
        self.0.values().map(Vec::as_slice)
    }
}

impl FromIterator<(String, Vec<u8>)> for SecretData {
    fn from_iter<I: IntoIterator<Item = (String, Vec<u8>)>>(entries: I) -> Self {
        Self(entries.into_iter().collect())
    }
}

impl fmt::Debug for SecretData {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.0.keys()).finish()
    }
}

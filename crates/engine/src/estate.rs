//! What a cloud already holds, read through the kinds' own drivers with no cluster. `keelson import` prints it.

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use futures::{StreamExt, TryStreamExt};
use kube::api::ObjectMeta;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{Context, Dependency, Driver, Halt, Inputs, Key, Kind, KindId, Notes, Object, SecretData};

const READS_AT_ONCE: usize = 16;

pub struct Estate {
    pub kinds: Vec<Arc<dyn Kind>>,
    /// Every object's `cloudCredentialsRef`.
    pub credentials: Value,
    /// What the Secret of that reference will hold.
    pub secret: Arc<SecretData>,
    pub holdings: Vec<Holding>,
    /// What the manifests will not say.
    pub omissions: Vec<String>,
}

/// One resource.
#[derive(Clone, Debug)]
pub struct Holding {
    pub kind: KindId,
    pub id: String,
    /// What to name the object after. Any text will do.
    pub name: String,
    pub available: bool,
    /// What the driver read.
    pub body: Value,
    /// Its `status.resource`.
    pub status: Value,
    /// Its `spec.resource`, with a [`Link`] for each reference. It starts as the status, and whatever the
    /// schema lacks is dropped in the end.
    pub spec: Value,
    /// Why it can only be observed.
    pub obstacle: Option<String>,
}

/// Stands in a spec for the name of the object that another resource will have.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Link {
    #[serde(rename = "$kind")]
    pub kind: String,
    pub id: String,
    /// The spec holds without it, should the resource be gone.
    pub optional: bool,
}

impl Link {
    /// Null if there is no ID.
    pub fn to(kind: KindId, id: &Value) -> Value {
        Self::build(kind, id, false)
    }

    pub fn to_any(kind: KindId, id: &Value) -> Value {
        Self::build(kind, id, true)
    }

    fn build(kind: KindId, id: &Value, optional: bool) -> Value {
        json!(id.as_str().filter(|id| !id.is_empty()).map(|id| Self {
            kind: kind.kind.into(),
            id: id.into(),
            optional
        }))
    }
}

impl Estate {
    pub fn new(kinds: Vec<Arc<dyn Kind>>, credentials: Value, secret: SecretData) -> Self {
        Self { kinds, credentials, secret: Arc::new(secret), holdings: Vec::new(), omissions: Vec::new() }
    }

    pub fn kind(&self, name: &str) -> Result<&dyn Kind, Halt> {
        let found = self.kinds.iter().find(|kind| kind.descriptor().id.kind == name);
        found.map(|kind| &**kind).ok_or_else(|| Halt::invalid(format!("there is no kind {name}")))
    }

    pub async fn read(&self, kind: KindId, id: &str) -> Result<Option<Holding>, Halt> {
        let driver = self.connect(kind, "any", json!({"managementPolicy": "unmanaged", "import": {"id": id}})).await?;
        let Some(resource) = driver.read(id).await? else { return Ok(None) };
        let assessment = driver.assess(&Inputs::default(), &resource)?;
        let status = assessment.resource;
        Ok(Some(Holding {
            kind,
            id: resource.id,
            name: status["name"].as_str().unwrap_or_default().into(),
            available: assessment.available,
            body: resource.body,
            spec: status.clone(),
            status,
            obstacle: None,
        }))
    }

    /// In order, less those that have gone since they were listed.
    pub async fn read_all(&self, kind: KindId, ids: impl IntoIterator<Item = String>) -> Result<Vec<Holding>, Halt> {
        let reads = futures::stream::iter(ids).map(async |id| self.read(kind, &id).await).buffered(READS_AT_ONCE);
        Ok(reads.try_collect::<Vec<_>>().await?.into_iter().flatten().collect())
    }

    /// The fields that the operator would change if it adopted the resource under this name and `spec.resource`.
    /// `named` are the objects that the spec names.
    pub async fn differences(
        &self,
        holding: &Holding,
        name: &str,
        resource: &Value,
        named: &[(&str, &Holding)],
    ) -> Result<Vec<String>, Halt> {
        let dependency = |&(name, other): &(&str, &Holding)| Dependency {
            kind: other.kind,
            name: name.into(),
            id: Some(other.id.clone()),
            status: json!({"id": other.id, "resource": other.status}).to_string().into(),
            secret: None,
        };
        let inputs =
            Inputs { name: name.into(), dependencies: named.iter().map(dependency).collect(), ..Inputs::default() };
        let driver =
            self.connect(holding.kind, name, json!({"managementPolicy": "managed", "resource": resource})).await?;
        let have = driver.read(&holding.id).await?.ok_or_else(|| Halt::transient("it has just been deleted"))?;
        Ok(driver.plan(&inputs, &have)?.changes.iter().map(crate::Change::field_names).collect())
    }

    async fn connect(&self, kind: KindId, name: &str, mut spec: Value) -> Result<Box<dyn Driver>, Halt> {
        let kind = self.kind(kind.kind)?;
        spec["cloudCredentialsRef"] = self.credentials.clone();
        let meta = ObjectMeta { name: Some(name.into()), ..ObjectMeta::default() };
        let object = Object::new(kind, meta, &json!({"spec": spec}), &[]);
        kind.connect(&Alone { object, secret: self.secret.clone(), notes: Notes::new() }).await
    }
}

/// A cluster with one object and its credentials.
struct Alone {
    object: Object,
    secret: Arc<SecretData>,
    notes: Notes,
}

#[async_trait]
impl Context for Alone {
    fn object(&self) -> &Object {
        &self.object
    }

    fn lookup(&self, _kind: KindId, _name: &str) -> Option<Arc<Object>> {
        None
    }

    fn referrers(&self, _target: KindId, _name: &str, _kinds: &[KindId]) -> Vec<Arc<Object>> {
        Vec::new()
    }

    fn labelled(&self, _kind: KindId, _value: &str) -> Vec<Arc<Object>> {
        Vec::new()
    }

    async fn secret_at(&self, _key: &Key) -> Result<Arc<SecretData>, Halt> {
        Ok(self.secret.clone())
    }

    fn token(&self) -> &'static str {
        ""
    }

    fn notes(&self) -> &Notes {
        &self.notes
    }

    fn waited(&self) -> Duration {
        Duration::ZERO
    }
}

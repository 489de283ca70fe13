//! A Kubernetes object, trimmed to what the engine reads. Spec and status stay JSON text, which is several
//! times smaller than a parsed tree.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::{ObjectMeta, OwnerReference};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::claim::Claim;
use crate::status::Summary;
use crate::{Class, Declaration, Failure, Kind, KindId, Mention, Notes, annotations, depends_on};

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Key {
    pub kind: KindId,
    pub namespace: Arc<str>,
    pub name: Arc<str>,
}

impl Key {
    pub fn new(kind: KindId, namespace: &str, name: &str) -> Self {
        Self { kind, namespace: namespace.into(), name: name.into() }
    }

    /// Another object in the same namespace.
    pub fn sibling(&self, kind: KindId, name: &str) -> Self {
        Self { kind, namespace: self.namespace.clone(), name: name.into() }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}/{}", self.kind.kind, self.namespace, self.name)
    }
}

#[derive(Debug)]
pub struct Object {
    pub key: Key,
    pub uid: String,
    pub resource_version: String,
    pub generation: i64,
    pub terminating: bool,
    pub finalizers: Vec<String>,
    pub owners: Vec<OwnerReference>,
    /// The one annotation that is kept of a Secret.
    pub(crate) allowed_namespaces: Option<Box<str>>,
    /// Absent on Secrets, which are cached by the thousand and only as metadata.
    details: Option<Box<Details>>,
}

#[derive(Debug)]
struct Details {
    created: Option<jiff::Timestamp>,
    annotations: BTreeMap<String, String>,
    labels: BTreeMap<String, String>,
    indexed_label: Option<&'static str>,
    spec: Box<str>,
    status: Arc<str>,
    declaration: Result<Declaration, Failure>,
    unknown_dependency: Option<String>,
    claim: Option<Result<Claim, String>>,
    summary: Summary,
    mentions: Vec<Mention>,
}

impl Object {
    pub(crate) fn metadata_only(kind: KindId, meta: ObjectMeta) -> Self {
        Self {
            key: Key::new(kind, &meta.namespace.unwrap_or_default(), &meta.name.unwrap_or_default()),
            uid: meta.uid.unwrap_or_default(),
            resource_version: meta.resource_version.unwrap_or_default(),
            generation: meta.generation.unwrap_or_default(),
            terminating: meta.deletion_timestamp.is_some(),
            finalizers: meta.finalizers.unwrap_or_default(),
            owners: meta.owner_references.unwrap_or_default(),
            allowed_namespaces: (meta.annotations.as_ref())
                .and_then(|all| all.get(annotations::ALLOWED_NAMESPACES))
                .map(|list| list.as_str().into()),
            details: None,
        }
    }

    /// `data` holds the spec and the status. `served` are the kinds that `dependsOn` may name.
    pub fn new(kind: &dyn Kind, mut meta: ObjectMeta, data: &Value, served: &[KindId]) -> Self {
        let mut annotations = meta.annotations.take().unwrap_or_default();
        annotations.remove("kubectl.kubernetes.io/last-applied-configuration");
        let claim = annotations.remove(annotations::CLAIM).map(|text| Claim::parse(&text));
        let labels = meta.labels.take().into_iter().flatten().collect();
        let created = meta.creation_timestamp.as_ref().map(|time| time.0);
        let object = Self::metadata_only(kind.descriptor().id, meta);
        let (spec, status) = (data["spec"].to_string(), &data["status"]);
        let (depends_on, unknown_dependency) = depends_on::references(&data["spec"], object.key.kind, served);
        let mut declaration = kind.declare(&object.key.name, &spec);
        if let Ok(declaration) = &mut declaration {
            declaration.references.extend(depends_on);
        }
        let details = Details {
            created,
            annotations: annotations.into_iter().collect(),
            labels,
            indexed_label: kind.indexed_label(),
            declaration,
            unknown_dependency,
            spec: spec.into(),
            status: status.to_string().into(),
            claim,
            summary: kind.summarize(status),
            mentions: kind.mentions(status),
        };
        Self { details: Some(Box::new(details)), ..object }
    }

    pub fn spec<T: DeserializeOwned>(&self) -> Result<T, Failure> {
        Self::parse_spec(self.details.as_ref().map_or("null", |details| &details.spec))
    }

    pub fn parse_spec<T: DeserializeOwned>(json: &str) -> Result<T, Failure> {
        serde_json::from_str(json).map_err(|error| Failure::new(Class::Invalid, format!("invalid spec: {error}")))
    }

    pub fn status(&self) -> Value {
        serde_json::from_str(&self.status_text()).unwrap_or_default()
    }

    pub(crate) fn status_text(&self) -> Arc<str> {
        self.details.as_ref().map_or_else(|| "null".into(), |details| details.status.clone())
    }

    pub fn summary(&self) -> &Summary {
        static EMPTY: Summary = Summary::EMPTY;
        self.details.as_ref().map_or(&EMPTY, |details| &details.summary)
    }

    pub fn annotation(&self, name: &str) -> Option<&str> {
        self.details.as_ref()?.annotations.get(name).map(|value| value.trim())
    }

    pub fn label(&self, name: &str) -> Option<&str> {
        self.details.as_ref()?.labels.get(name).map(String::as_str)
    }

    pub(crate) fn created(&self) -> Option<jiff::Timestamp> {
        self.details.as_ref()?.created
    }

    pub(crate) fn indexed_value(&self) -> Option<&str> {
        self.label(self.details.as_ref()?.indexed_label?)
    }

    /// Whether the owners, labels and annotations are the same, the claim aside.
    pub(crate) fn has_metadata_of(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|it| it.details.as_ref().map(|it| (&it.labels, &it.annotations)));
        self.owners == other.owners && ours == theirs
    }

    pub(crate) fn is_open_to(&self, namespace: &str) -> bool {
        let mut allowed = self.allowed_namespaces.iter().flat_map(|list| list.split(',')).map(str::trim);
        *self.key.namespace == *namespace || allowed.any(|entry| entry == "*" || entry == namespace)
    }

    /// The notes in the stored claim.
    pub fn notes(&self) -> Notes {
        self.stored_claim().map(|claim| claim.notes.clone()).unwrap_or_default()
    }

    /// Whether a create may be on its way to the cloud, which does not show it yet.
    pub fn is_creating(&self) -> bool {
        self.own_claim().is_some_and(|claim| claim.attempt.is_some())
    }

    /// Differs after every write to the object, and says nothing of its content.
    pub fn revision(&self) -> String {
        format!("{}/{}", self.uid, self.resource_version)
    }

    pub fn has_finalizer(&self, finalizer: &str) -> bool {
        self.finalizers.iter().any(|present| present == finalizer)
    }

    pub fn is_paused(&self) -> bool {
        self.annotation(annotations::PAUSED).is_some_and(|value| !value.eq_ignore_ascii_case("false"))
    }

    pub fn is_owned_by(&self, key: &Key) -> bool {
        self.owners.iter().any(|owner| owner.kind == key.kind.kind && owner.name == *key.name)
    }

    pub fn declaration(&self) -> Option<&Declaration> {
        self.details.as_ref()?.declaration.as_ref().ok()
    }

    /// A kind in `dependsOn` that the operator does not serve.
    pub(crate) fn unknown_dependency(&self) -> Option<&str> {
        self.details.as_ref()?.unknown_dependency.as_deref()
    }

    /// Whether the resource is kept in line with `target`, and not only created from it.
    pub(crate) fn mirrors(&self, target: &Key) -> bool {
        let mut references = self.declaration().into_iter().flat_map(|declaration| &declaration.references);
        references.any(|it| it.stage == crate::Stage::Always && it.kind == target.kind && it.name == *target.name)
    }

    pub(crate) fn is_managed(&self) -> bool {
        self.declaration().is_some_and(|declaration| declaration.policy.is_managed())
    }

    /// Why the spec or the claim cannot be read. Acting on half of either could lose a resource.
    pub(crate) fn defect(&self) -> Option<Failure> {
        let details = self.details.as_ref()?;
        let claim = details.claim.as_ref().and_then(|claim| claim.as_ref().err()).map(|cause| {
            let message = format!("cannot read the annotation {}: {cause}; restore or remove it", annotations::CLAIM);
            Failure::new(Class::Transient, message)
        });
        details.declaration.as_ref().err().cloned().or(claim)
    }

    /// The claim as stored, which may be a copy of another object's.
    pub(crate) fn stored_claim(&self) -> Option<&Claim> {
        self.details.as_ref()?.claim.as_ref()?.as_ref().ok()
    }

    pub(crate) fn own_claim(&self) -> Option<&Claim> {
        self.stored_claim().filter(|claim| claim.owner == self.key.to_string())
    }

    /// The IDs under which this object knows its resource, the most recently written first.
    pub(crate) fn ids(&self) -> Vec<&str> {
        let claimed = self.own_claim().and_then(|claim| claim.id.as_deref());
        let mut ids: Vec<_> = claimed.into_iter().chain(self.summary().id.as_deref()).collect();
        ids.dedup();
        ids
    }

    pub(crate) fn mentions(&self) -> &[Mention] {
        self.details.as_ref().map_or(&[], |details| &details.mentions)
    }
}

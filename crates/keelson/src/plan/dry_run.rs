//! What the API server would store if a manifest were applied. Every request here is a dry run.

use keelson_engine::Key;
use kube::api::{DynamicObject, Patch, PatchParams, PostParams};
use kube::core::Request;
use kube::{Client, ResourceExt};
use serde_json::{Value, json};

use crate::cli::{Catalog, explain};

const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";

pub enum Verdict {
    Accepted(DynamicObject),
    /// The user may not ask, so this is worked out here, and not validated.
    Unchecked(DynamicObject),
    Refused(String),
}

pub struct DryRun<'a> {
    pub client: &'a Client,
    pub catalog: &'a Catalog,
    pub key: &'a Key,
    pub manifest: &'a DynamicObject,
    pub live: Option<&'a DynamicObject>,
    /// The manifests have the object's Namespace, which may not exist yet.
    pub brings_namespace: bool,
}

impl DryRun<'_> {
    pub async fn ask(&self) -> anyhow::Result<Verdict> {
        let mut answer = match self.live {
            Some(live) => self.update(live).await,
            None => self.create(&self.key.namespace).await,
        };
        if self.brings_namespace && self.live.is_none() && is(&answer, |code| matches!(code, 403 | 404)) {
            // Validation is the same in any namespace, and comes before the check that the name is free.
            answer = self.create(self.client.default_namespace()).await;
            if is(&answer, |code| code == 409) {
                return Ok(Verdict::Accepted(self.estimate()?));
            } else if is(&answer, |code| matches!(code, 403 | 404)) {
                return Ok(Verdict::Unchecked(self.estimate()?));
            }
        }
        match answer {
            Ok(stored) => Ok(Verdict::Accepted(stored)),
            // An admission policy may answer 403 too.
            Err(kube::Error::Api(status)) if status.code == 403 && status.message.contains("forbidden: User ") => {
                Ok(Verdict::Unchecked(self.estimate()?))
            }
            Err(kube::Error::Api(status)) => Ok(Verdict::Refused(status.message)),
            Err(kube::Error::BuildRequest(error)) => Ok(Verdict::Refused(error.to_string())),
            Err(error) => Err(anyhow::anyhow!(explain(error))),
        }
    }

    async fn create(&self, namespace: &str) -> kube::Result<DynamicObject> {
        let api = self.catalog.api(self.client, self.key.kind, Some(namespace));
        let body = json!(self.manifest.clone().within(namespace)).to_string().into_bytes();
        let params = PostParams { dry_run: true, field_manager: None };
        let mut request = Request::new(api.resource_url()).create(&params, body).map_err(kube::Error::BuildRequest)?;
        // kube has no parameter for this, without which a misspelt field is dropped in silence.
        if let Ok(strict) = format!("{}&fieldValidation=Strict", request.uri()).parse() {
            *request.uri_mut() = strict;
        }
        self.client.request(request).await
    }

    /// Applies in the way that the object was applied before, since that decides which fields go.
    async fn update(&self, live: &DynamicObject) -> kube::Result<DynamicObject> {
        let (params, patch) = match applier(live).filter(|_| !live.annotations().contains_key(LAST_APPLIED)) {
            Some((manager, _)) => (PatchParams::apply(manager).force(), Patch::Apply(json!(self.manifest))),
            None => (PatchParams::default(), Patch::Merge(self.merge_patch(live))),
        };
        let api = self.catalog.api(self.client, self.key.kind, Some(&self.key.namespace));
        api.patch(&self.key.name, &params.dry_run().validation_strict(), &patch).await
    }

    /// The manifest, with a null for each field that the last apply set and this one does not.
    fn merge_patch(&self, live: &DynamicObject) -> Value {
        let last = live.annotations().get(LAST_APPLIED).and_then(|text| serde_json::from_str::<Value>(text).ok());
        let last = last.or_else(|| applier(live).map(|(_, fields)| field_names(fields))).unwrap_or_default();
        let [spec, labels, annotations] =
            [&last["spec"], &last["metadata"]["labels"], &last["metadata"]["annotations"]];
        let mut patch = json!(self.manifest);
        add_removals(&mut patch, &json!({"spec": spec, "metadata": {"labels": labels, "annotations": annotations}}));
        patch
    }

    /// What the server would store, as far as that can be known without it.
    pub fn estimate(&self) -> anyhow::Result<DynamicObject> {
        let mut object = self.live.map_or_else(|| json!({}), |live| json!(live));
        json_patch::merge(&mut object, &self.live.map_or_else(|| json!(self.manifest), |live| self.merge_patch(live)));
        let crd = self.catalog.get(self.key.kind).map(keelson_engine::Kind::crd).unwrap_or_default();
        add_defaults(&mut object, &crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"]);
        let mut object: DynamicObject = serde_json::from_value(object)?;
        if self.live.is_some_and(|live| live.data["spec"] != object.data["spec"]) {
            *object.metadata.generation.get_or_insert_default() += 1;
        }
        Ok(object)
    }
}

fn is(answer: &kube::Result<DynamicObject>, test: impl Fn(u16) -> bool) -> bool {
    matches!(answer, Err(kube::Error::Api(status)) if test(status.code))
}

/// The manager that set the spec by server-side apply, and its fields.
fn applier(live: &DynamicObject) -> Option<(&str, &Value)> {
    live.managed_fields().iter().filter(|entry| entry.operation.as_deref() == Some("Apply")).find_map(|entry| {
        let fields = &entry.fields_v1.as_ref()?.0;
        fields.get("f:spec").and(entry.manager.as_deref().map(|manager| (manager, fields)))
    })
}

/// A set of managed fields in the shape of an object. A list counts as one field.
fn field_names(fields: &Value) -> Value {
    let entries = fields.as_object().into_iter().flatten();
    let names: serde_json::Map<_, _> =
        entries.filter_map(|(name, below)| Some((name.strip_prefix("f:")?.to_owned(), field_names(below)))).collect();
    if names.is_empty() { Value::Bool(true) } else { names.into() }
}

fn add_removals(patch: &mut Value, last: &Value) {
    let (Some(patch), Some(last)) = (patch.as_object_mut(), last.as_object()) else { return };
    for (name, before) in last.iter().filter(|(_, before)| !before.is_null()) {
        // Others write here too, so only single keys may go.
        let is_shared = matches!(&**name, "labels" | "annotations") && before.is_object();
        add_removals(patch.entry(name).or_insert_with(|| if is_shared { json!({}) } else { Value::Null }), before);
    }
}

fn add_defaults(value: &mut Value, schema: &Value) {
    match value {
        Value::Object(fields) => {
            for (name, property) in schema["properties"].as_object().into_iter().flatten() {
                if let Some(default) = property.get("default") {
                    fields.entry(name).or_insert_with(|| default.clone());
                }
                fields.get_mut(name).into_iter().for_each(|field| add_defaults(field, property));
            }
        }
        Value::Array(items) => items.iter_mut().for_each(|item| add_defaults(item, &schema["items"])),
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_was_applied_before_is_removed() {
        let last = json!({"metadata": {"annotations": {"mine": "1"}}, "spec": {"a": 1, "b": {"c": 1}, "d": {"e": 1}}});
        let mut patch = json!({"metadata": {}, "spec": {"a": 2, "b": {}}});
        add_removals(&mut patch, &last);
        let spec = json!({"a": 2, "b": {"c": null}, "d": null});
        assert_eq!(patch, json!({"metadata": {"annotations": {"mine": null}}, "spec": spec}));
    }
}

//! A test's own namespace, and what a user can do and see in it.

use std::collections::BTreeMap;

use k8s_openapi::api::core::v1;
use keelson_sandbox::connect;
use kube::api::{DeleteParams, DynamicObject, ListParams, ObjectMeta, Patch, PatchParams, PostParams};
use kube::{Api, Client};
use serde_json::{Value, json};

use super::cluster::Cluster;
use super::{eventually, items, text};

pub struct Namespace {
    pub name: String,
    pub client: Client,
    cluster: &'static Cluster,
    /// Merged under the spec of every object that [`declare`](Self::declare) makes.
    spec_defaults: Value,
}

/// An object's condition of one type, or null.
pub fn condition<'a>(object: &'a Value, type_: &str) -> &'a Value {
    items(&object["status"]["conditions"]).iter().find(|it| it["type"] == type_).unwrap_or(&Value::Null)
}

fn split(object: &str) -> (&str, &str) {
    object.split_once('/').expect("an object is named Kind/name")
}

fn name_of(manifest: &Value) -> String {
    format!("{}/{}", text(&manifest["kind"]), text(&manifest["metadata"]["name"]))
}

fn merge(base: &mut Value, overlay: Value) {
    match overlay {
        Value::Object(fields) if base.is_object() => {
            for (key, value) in fields {
                merge(&mut base[key], value);
            }
        }
        value => *base = value,
    }
}

impl Namespace {
    pub async fn create(spec_defaults: Value) -> Self {
        let cluster = Cluster::shared().await;
        let client = connect(cluster.kubeconfig()).await.unwrap();
        let metadata = ObjectMeta { generate_name: Some("test-".into()), ..ObjectMeta::default() };
        let wanted = v1::Namespace { metadata, ..v1::Namespace::default() };
        let created = Api::all(client.clone()).create(&PostParams::default(), &wanted).await.unwrap();
        Self { name: created.metadata.name.unwrap(), client, cluster, spec_defaults }
    }

    pub fn api(&self, kind: &str) -> Api<DynamicObject> {
        Api::namespaced_with(self.client.clone(), &self.name, &self.cluster.kinds[kind])
    }

    // Doing

    /// Applies a managed object with this `spec.resource`.
    pub async fn declare(&self, object: &str, resource: Value) {
        self.declare_with(object, json!({"spec": {"resource": resource}})).await;
    }

    /// Applies an unmanaged object with this `spec.import`.
    pub async fn import(&self, object: &str, import: Value) {
        self.declare_with(object, json!({"spec": {"managementPolicy": "unmanaged", "import": import}})).await;
    }

    /// Applies an object with these top-level fields.
    pub async fn declare_with(&self, object: &str, fields: Value) {
        self.apply(&self.manifest(object, fields)).await;
    }

    pub fn manifest(&self, object: &str, fields: Value) -> Value {
        let (kind, name) = split(object);
        let api_version = &self.cluster.kinds[kind].api_version;
        let mut manifest = json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": name}});
        if fields.get("spec").is_some() {
            manifest["spec"] = self.spec_defaults.clone();
        }
        merge(&mut manifest, fields);
        manifest
    }

    /// Returns the object's `Kind/name`.
    pub async fn apply(&self, manifest: &Value) -> String {
        let object = name_of(manifest);
        self.send(manifest, PatchParams::apply("test")).await.unwrap_or_else(|error| panic!("{object}: {error}"));
        object
    }

    /// Applies an object's finalizers as another controller would, under its field manager.
    pub async fn apply_finalizers(&self, object: &str, manager: &str, finalizers: &[&str]) {
        let manifest = self.manifest(object, json!({"metadata": {"finalizers": finalizers}}));
        self.send(&manifest, PatchParams::apply(manager)).await.unwrap();
    }

    /// What the API server would say against a manifest.
    pub async fn dry_run(&self, manifest: &Value) -> Result<(), String> {
        self.send(manifest, PatchParams::apply("test").dry_run()).await
    }

    async fn send(&self, manifest: &Value, params: PatchParams) -> Result<(), String> {
        let (api, name) = (self.api(&text(&manifest["kind"])), text(&manifest["metadata"]["name"]));
        match api.patch(&name, &params.force(), &Patch::Apply(manifest)).await {
            Ok(_) => Ok(()),
            Err(kube::Error::Api(status)) => Err(status.message),
            Err(error) => panic!("{error}"),
        }
    }

    /// Sets a Secret's whole content.
    pub async fn secret(&self, name: &str, data: &[(&str, &str)]) {
        let data: BTreeMap<_, _> =
            data.iter().map(|(key, value)| (key, k8s_openapi::ByteString(value.as_bytes().to_vec()))).collect();
        self.declare_with(&format!("Secret/{name}"), json!({"data": data})).await;
    }

    pub async fn patch(&self, object: &str, merge_patch: Value) {
        let (kind, name) = split(object);
        self.api(kind).patch(name, &PatchParams::default(), &Patch::Merge(merge_patch)).await.unwrap();
    }

    pub async fn set_status(&self, object: &str, status: &Value) {
        let ((kind, name), patch) = (split(object), Patch::Merge(json!({"status": status})));
        self.api(kind).patch_status(name, &PatchParams::default(), &patch).await.unwrap();
    }

    /// Applies a status as another controller would, under its field manager.
    pub async fn apply_status(&self, object: &str, manager: &str, status: &Value) {
        let ((kind, name), patch) = (split(object), Patch::Apply(self.manifest(object, json!({"status": status}))));
        self.api(kind).patch_status(name, &PatchParams::apply(manager).force(), &patch).await.unwrap();
    }

    /// `None` removes the annotation.
    pub async fn annotate(&self, object: &str, key: &str, value: Option<&str>) {
        self.patch(object, json!({"metadata": {"annotations": {key: value}}})).await;
    }

    /// Asks for deletion, and does not wait.
    pub async fn delete(&self, object: &str) {
        let (kind, name) = split(object);
        self.api(kind).delete(name, &DeleteParams::default()).await.unwrap();
    }

    pub async fn delete_and_wait(&self, object: &str) {
        self.delete(object).await;
        self.gone(object).await;
    }

    /// Deletes the namespace, and waits until it is gone.
    pub async fn drain(&self) {
        let namespaces = Api::<v1::Namespace>::all(self.client.clone());
        namespaces.delete(&self.name, &DeleteParams::default()).await.unwrap();
        // A wait for each step, because on a busy machine one sweep of the namespace controller takes a minute.
        for kind in self.cluster.kinds.keys() {
            for object in self.list(kind).await {
                self.gone(&format!("{kind}/{}", text(&object["metadata"]["name"]))).await;
            }
        }
        eventually("the namespace to go", async || match namespaces.get_opt(&self.name).await.unwrap() {
            None => Ok(()),
            Some(namespace) => Err(json!(namespace.status).to_string()),
        })
        .await;
    }

    /// The object as a backup holds it: with its annotations and finalizers, and without status or UID.
    pub async fn backup(&self, object: &str) -> Value {
        let live = self.get(object).await;
        let metadata = json!({
            "name": live["metadata"]["name"],
            "annotations": live["metadata"]["annotations"].as_object().cloned().unwrap_or_default(),
            "finalizers": items(&live["metadata"]["finalizers"]),
        });
        json!({"apiVersion": live["apiVersion"], "kind": live["kind"], "metadata": metadata, "spec": live["spec"]})
    }

    /// Removes an object past its finalizers, as the loss of a cluster would. The operator must not be running.
    pub async fn lose(&self, object: &str) {
        self.patch(object, json!({"metadata": {"finalizers": null}})).await;
        self.delete_and_wait(object).await;
    }

    // Seeing

    pub async fn find(&self, object: &str) -> Option<Value> {
        let (kind, name) = split(object);
        self.api(kind).get_opt(name).await.unwrap().map(|found| json!(found))
    }

    pub async fn get(&self, object: &str) -> Value {
        self.find(object).await.unwrap_or_else(|| panic!("{object} does not exist"))
    }

    pub async fn list(&self, kind: &str) -> Vec<Value> {
        self.api(kind).list(&ListParams::default()).await.unwrap().iter().map(|found| json!(found)).collect()
    }

    // Waiting

    /// Returns the object once it passes `test`.
    pub async fn until(&self, object: &str, what: &str, test: impl Fn(&Value) -> bool) -> Value {
        eventually(&format!("{object}: {what}"), async || match self.find(object).await {
            Some(found) if test(&found) => Ok(found),
            Some(found) => Err(found["status"].to_string()),
            None => Err("no such object".into()),
        })
        .await
    }

    /// Waits until the object is Available with nothing left to do for its current spec. Returns `status.id`.
    pub async fn ready(&self, object: &str) -> String {
        text(&self.settled(object).await["status"]["id"])
    }

    /// Like [`ready`](Self::ready), and returns the whole object.
    pub async fn settled(&self, object: &str) -> Value {
        let ready = |found: &Value| {
            let progressing = condition(found, "Progressing");
            condition(found, "Available")["status"] == "True"
                && progressing["reason"] == "Success"
                && progressing["observedGeneration"] == found["metadata"]["generation"]
        };
        self.until(object, "ready", ready).await
    }

    /// Waits until the Progressing condition's message has `part`. Returns that condition.
    pub async fn says(&self, object: &str, part: &str) -> Value {
        let says =
            |found: &Value| condition(found, "Progressing")["message"].as_str().is_some_and(|it| it.contains(part));
        condition(&self.until(object, &format!("the message {part:?}"), says).await, "Progressing").clone()
    }

    /// Waits for a pass that begins after this call and ends well. The object needs a resync period.
    pub async fn resynced(&self, object: &str) {
        // The first change may come from a pass that had already begun.
        for _ in 0..2 {
            let last = self.get(object).await["status"]["lastSyncTime"].take();
            let moved = |found: &Value| ![&last, &Value::Null].contains(&&found["status"]["lastSyncTime"]);
            self.until(object, "a resync", moved).await;
        }
    }

    pub async fn gone(&self, object: &str) {
        eventually(&format!("{object} to go"), async || match self.find(object).await {
            None => Ok(()),
            Some(found) => Err(format!("{} {}", found["metadata"]["finalizers"], found["status"])),
        })
        .await;
    }

    /// Waits for an Event about the object whose reason or message has `part`, and returns it.
    pub async fn event(&self, object: &str, part: &str) -> Value {
        let (kind, name) = split(object);
        eventually(&format!("{object}: an Event with {part:?}"), async || {
            let mut events = self.list("Event").await;
            events.retain(|event| event["involvedObject"]["kind"] == kind && event["involvedObject"]["name"] == name);
            let lines: Vec<_> =
                events.iter().map(|it| format!("{}: {}", text(&it["reason"]), text(&it["message"]))).collect();
            let found = lines.iter().position(|line| line.contains(part));
            found.map(|index| events.swap_remove(index)).ok_or_else(|| format!("{lines:?}"))
        })
        .await
    }
}

//! One copy of an example in a namespace of its own, and what its user does to it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use anyhow::Result;
use serde_json::{Value, json};

use super::cloud::Cloud;
use super::cut::Stage;
use super::example::Example;
use crate::cluster::{Namespace, items, kind_of, name_of, text};

/// The operator makes these itself, for other objects.
const COMPANION: &str = "RouterInterface";

pub struct Site {
    pub namespace: Namespace,
    pub cloud: Arc<Cloud>,
    pub example: Arc<Example>,
    /// What the judge holds the cloud against.
    pub before: Value,
    pub stage: Stage,
    pub copies: usize,
    /// What has been applied and not deleted, by `Kind/name`.
    wanted: BTreeMap<String, Value>,
    /// Owner references, by the name of the object that they go on.
    owners: BTreeMap<String, Value>,
    kinds: BTreeSet<String>,
}

impl Site {
    pub async fn open(namespace: Namespace, cloud: Arc<Cloud>, example: Arc<Example>) -> Result<Self> {
        let mut owners = BTreeMap::new();
        for manifest in &example.owners {
            let mut manifest = manifest.clone();
            manifest["status"] = json!({"initialization": {"infrastructureProvisioned": true}});
            let owner = namespace.create(&manifest).await?;
            let (name, uid) = (&owner["metadata"]["name"], &owner["metadata"]["uid"]);
            let reference = json!({"apiVersion": owner["apiVersion"], "kind": owner["kind"], "name": name, "uid": uid});
            owners.insert(format!("Oxide{}", name_of(&owner)), reference);
        }
        let mut kinds: BTreeSet<_> = example.manifests.iter().map(|it| text(&it["kind"]).to_owned()).collect();
        kinds.extend(kinds.contains("Router").then(|| COMPANION.to_owned()));
        kinds.insert("Secret".into());
        let (before, stage, wanted) = (cloud.state().await?, Stage::Create, BTreeMap::new());
        let mut site = Self { namespace, cloud, example, before, stage, copies: 1, wanted, owners, kinds };
        site.apply(site.cloud.credentials()).await?;
        Ok(site)
    }

    pub async fn apply(&mut self, mut manifest: Value) -> Result<()> {
        let object = name_of(&manifest);
        if let Some(owner) = self.owners.get(&object) {
            manifest["metadata"]["ownerReferences"] = json!([owner]);
            manifest["metadata"]["labels"] = json!({"cluster.x-k8s.io/cluster-name": "demo"});
        }
        if let Some(namespace) = manifest.pointer_mut("/spec/credentialsRef/namespace") {
            *namespace = json!(self.namespace.name);
        }
        if self.wanted.get(&object) != Some(&manifest) {
            self.namespace.apply(&manifest).await?;
            self.wanted.insert(object, manifest);
        }
        Ok(())
    }

    /// An apply that met an object in its deletion has gone with it.
    pub async fn apply_again(&self) -> Result<()> {
        for manifest in self.wanted.values() {
            self.namespace.apply(manifest).await?;
        }
        Ok(())
    }

    pub async fn delete(&mut self, object: &str) -> Result<()> {
        self.wanted.remove(object);
        self.namespace.delete(object).await
    }

    pub async fn lose(&mut self, object: &str) -> Result<()> {
        self.wanted.remove(object);
        self.namespace.lose(object).await
    }

    /// Applies and deletes what the stage calls for, and does not wait. The credentials go with the rest.
    pub async fn begin(&mut self, stage: Stage) -> Result<()> {
        self.stage = stage;
        let mut manifests = self.example.manifests_at(stage);
        manifests.extend((stage != Stage::Delete).then(|| self.cloud.credentials()));
        let kept: BTreeSet<_> = manifests.iter().map(name_of).collect();
        for object in self.wanted.keys().filter(|it| !kept.contains(*it)).cloned().collect::<Vec<_>>() {
            self.delete(&object).await?;
        }
        for manifest in manifests {
            self.apply(manifest).await?;
        }
        Ok(())
    }

    pub async fn objects(&self) -> Result<Vec<Value>> {
        let mut objects = Vec::new();
        for kind in &self.kinds {
            objects.extend(self.list(kind).await?);
        }
        Ok(objects)
    }

    /// A list of Secrets leaves the kind out of its items.
    async fn list(&self, kind: &str) -> Result<Vec<Value>> {
        let mut objects = self.namespace.list(kind).await?;
        for object in &mut objects {
            object["kind"] = json!(kind);
        }
        Ok(objects)
    }

    /// The objects that are not yet as their user wants them, each with what it says.
    pub async fn unsettled(&self) -> Result<BTreeMap<String, String>> {
        let mut unsettled: BTreeMap<_, _> = self.wanted.keys().map(|it| (it.clone(), "is missing".into())).collect();
        for live in self.objects().await? {
            let object = name_of(&live);
            match self.complaint(&live) {
                Some(complaint) => unsettled.insert(object, complaint),
                None => unsettled.remove(&object),
            };
        }
        Ok(unsettled)
    }

    pub fn complaint(&self, live: &Value) -> Option<String> {
        let object = name_of(live);
        let is_wanted = self.wanted.contains_key(&object) || (live["kind"] == COMPANION && self.stage != Stage::Delete);
        let conditions = items(&live["status"]["conditions"]);
        let is_good = |condition: &Value| match text(&condition["type"]) {
            "Progressing" => condition["reason"] == "Success",
            "Paused" | "Deleting" | "Downloading" => condition["status"] == "False",
            _ => condition["status"] == "True",
        };
        let is_ready = live["kind"] == "Secret" || (has_answered(live) && conditions.iter().all(is_good));
        let said =
            || conditions.iter().filter(|it| !is_good(it)).map(|it| text(&it["message"])).collect::<BTreeSet<_>>();
        (!is_wanted || !is_ready || is_terminating(live))
            .then(|| format!("{:?} {}", said(), live["metadata"]["finalizers"]))
    }

    /// Replaces every object with what a backup holds of it: no status and no UID. The operator must not be running.
    pub async fn restore(&self) -> Result<()> {
        let mut objects = self.objects().await?;
        objects.retain(|object| object["kind"] != "Secret");
        objects.sort_by_key(|object| object["kind"] == COMPANION);
        for object in objects.iter().rev() {
            self.namespace.lose(&name_of(object)).await?;
        }
        let mut uids = BTreeMap::new();
        for old in &objects {
            let mut backup = old.clone();
            let lost = json!({"uid": null, "resourceVersion": null, "deletionTimestamp": null});
            json_patch::merge(&mut backup, &json!({"metadata": lost, "status": null}));
            let owners = backup.pointer_mut("/metadata/ownerReferences").and_then(Value::as_array_mut);
            for owner in owners.into_iter().flatten() {
                owner["uid"] = uids.get(text(&owner["uid"])).unwrap_or(&owner["uid"]).clone();
            }
            let restored = self.namespace.create(&backup).await?;
            // As Velero does. Otherwise the create would own every field, and no later apply could drop one.
            let managers = json!({"metadata": {"managedFields": old["metadata"]["managedFields"]}});
            self.namespace.patch(&name_of(old), managers).await?;
            uids.insert(text(&old["metadata"]["uid"]), restored["metadata"]["uid"].clone());
            if is_terminating(old) {
                self.namespace.delete(&name_of(old)).await?;
            }
        }
        Ok(())
    }

    /// Loses `lost` with any companions, and pauses the rest. What they all made is a stranger's from here on.
    pub async fn abandon(&mut self, lost: &[String]) -> Result<()> {
        for object in self.objects().await?.iter().map(name_of).filter(|it| kind_of(it) != "Secret") {
            if lost.contains(&object) || kind_of(&object) == COMPANION {
                self.lose(&object).await?;
            } else {
                self.namespace.patch(&object, json!({"metadata": {"annotations": {"keelson.dev/paused": ""}}})).await?;
            }
        }
        self.before = self.cloud.state().await?;
        Ok(())
    }
}

/// Whether the operator has said anything of the object's present spec.
pub fn has_answered(object: &Value) -> bool {
    let conditions = items(&object["status"]["conditions"]);
    !conditions.is_empty() && conditions.iter().all(|it| it["observedGeneration"] == object["metadata"]["generation"])
}

pub fn is_terminating(object: &Value) -> bool {
    !object["metadata"]["deletionTimestamp"].is_null()
}

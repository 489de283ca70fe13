//! The API server's part in a preview: a copy of the objects that takes the engine's writes.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::Time;
use kube::ResourceExt;
use kube::api::{DynamicObject, Patch};
use serde_json::Value;

use super::Rehearsal;
use crate::cluster::Cluster;
use crate::{Class, Failure, Key, Object};

#[derive(Default)]
pub(super) struct Objects {
    stored: BTreeMap<Key, DynamicObject>,
    /// The writes that other objects must not see before the round is over.
    pending: Vec<(Key, Write)>,
}

enum Write {
    Create(Box<DynamicObject>),
    Status(Value),
    Delete,
}

impl Objects {
    fn store(&mut self, cluster: &Cluster, key: &Key, mut raw: DynamicObject) -> Arc<Object> {
        raw.metadata.namespace = Some(key.namespace.to_string());
        raw.metadata.uid.get_or_insert_with(|| uuid::Uuid::new_v4().to_string());
        raw.metadata.generation.get_or_insert(1);
        raw.metadata.managed_fields = None;
        let object = Arc::new(cluster.trim(key.kind, &raw));
        self.stored.insert(key.clone(), raw);
        object
    }
}

impl Rehearsal {
    pub(super) fn store(&self, cluster: &Cluster, key: &Key, raw: DynamicObject) {
        let object = self.objects.lock().store(cluster, key, raw);
        cluster.update(|cache| cache.overwrite(&object));
    }

    /// For an object that was there all along, and so is news to nobody.
    pub(super) fn store_quietly(&self, cluster: &Cluster, key: &Key, raw: DynamicObject) {
        let object = self.objects.lock().store(cluster, key, raw);
        cluster.cache().overwrite(&object);
    }

    fn edit(
        &self,
        cluster: &Cluster,
        key: &Key,
        change: impl FnOnce(&mut DynamicObject),
    ) -> Result<Arc<Object>, Failure> {
        let mut objects = self.objects.lock();
        let mut raw = objects.stored.remove(key).ok_or_else(|| Failure::new(Class::Stale, format!("{key} is gone")))?;
        change(&mut raw);
        let object = objects.store(cluster, key, raw);
        cluster.update(|cache| cache.overwrite(&object));
        Ok(object)
    }

    /// The engine applies finalizers, labels and annotations, and merges into the spec.
    pub(crate) fn patch(&self, cluster: &Cluster, key: &Key, patch: &Patch<Value>) -> Result<Arc<Object>, Failure> {
        let (Patch::Apply(patch) | Patch::Merge(patch)) = patch else {
            return Err(Failure::new(Class::Transient, format!("cannot preview this update of {key}")));
        };
        let metadata = &patch["metadata"];
        let entries = |field: &str| {
            let entries = metadata[field].as_object().into_iter().flatten();
            entries.filter_map(|(name, value)| Some((name.clone(), value.as_str()?.to_owned())))
        };
        self.edit(cluster, key, |raw| {
            raw.labels_mut().extend(entries("labels"));
            raw.annotations_mut().extend(entries("annotations"));
            for finalizer in metadata["finalizers"].as_array().into_iter().flatten().filter_map(Value::as_str) {
                if !raw.finalizers().iter().any(|present| present == finalizer) {
                    raw.finalizers_mut().push(finalizer.to_owned());
                }
            }
            if let Some(spec) = patch.get("spec") {
                json_patch::merge(&mut raw.data["spec"], spec);
            }
        })
    }

    pub(crate) fn remove_finalizers(
        &self,
        cluster: &Cluster,
        key: &Key,
        unwanted: &[&str],
    ) -> Result<Arc<Object>, Failure> {
        self.edit(cluster, key, |raw| raw.finalizers_mut().retain(|it| !unwanted.contains(&it.as_str())))
    }

    pub(crate) fn write_status(&self, key: &Key, status: &Value) {
        self.objects.lock().pending.push((key.clone(), Write::Status(status.clone())));
    }

    pub(crate) fn create(&self, key: &Key, manifest: DynamicObject) {
        self.objects.lock().pending.push((key.clone(), Write::Create(Box::new(manifest))));
    }

    pub(crate) fn delete(&self, key: &Key) {
        self.objects.lock().pending.push((key.clone(), Write::Delete));
    }

    /// Makes the pending writes, and removes what no finalizer holds.
    pub(super) fn end_round(&self, cluster: &Cluster) {
        let pending = std::mem::take(&mut self.objects.lock().pending);
        for (key, write) in pending {
            match write {
                Write::Create(manifest) => self.store(cluster, &key, *manifest),
                Write::Status(status) => drop(self.edit(cluster, &key, |raw| raw.data["status"] = status)),
                Write::Delete => self.mark_deleted(cluster, &key),
            }
        }
        loop {
            let released = |_: &Key, raw: &mut DynamicObject| {
                raw.metadata.deletion_timestamp.is_some() && raw.finalizers().is_empty()
            };
            let removed: Vec<_> = self.objects.lock().stored.extract_if(.., released).collect();
            if removed.is_empty() {
                return;
            }
            for (key, _) in &removed {
                cluster.update(|cache| cache.remove(key));
            }
            self.collect_garbage(cluster, &removed.iter().filter_map(|(_, raw)| raw.uid()).collect());
        }
    }

    fn mark_deleted(&self, cluster: &Cluster, key: &Key) {
        drop(self.edit(cluster, key, |raw| {
            raw.metadata.deletion_timestamp.get_or_insert(Time(jiff::Timestamp::now()));
        }));
    }

    /// Kubernetes deletes an object whose owners are all gone.
    fn collect_garbage(&self, cluster: &Cluster, gone: &HashSet<String>) {
        let is_orphan = |object: &&Arc<Object>| {
            !object.owners.is_empty() && object.owners.iter().all(|owner| gone.contains(&owner.uid))
        };
        let orphans: Vec<Key> = cluster.cache().objects().filter(is_orphan).map(|it| it.key.clone()).collect();
        for key in &orphans {
            self.mark_deleted(cluster, key);
        }
    }
}

//! Writes to objects.
//!
//! Finalizers are added by server-side apply under ORC's field managers, so that ORC could remove them
//! again. They are removed, and status is replaced, by JSON patch, which works whoever wrote them.

use std::sync::Arc;
use std::time::{Duration, Instant};

use k8s_openapi::api::core::v1::Secret;
use kube::Api;
use kube::api::{DeleteParams, Patch, PatchParams, PostParams, Preconditions};
use serde_json::{Value, json};

use super::Cluster;
use crate::{Class, Failure, Key, Kind, Object, SECRET};

const MANAGER: &str = "keelson";
/// How long a write that meets a conflict waits for the watch to bring the newer version.
const WATCH_LAG: Duration = Duration::from_secs(5);
const TIMEOUT: Duration = Duration::from_secs(30);

impl Cluster {
    /// Applies `metadata` to this very object: its UID keeps the call from creating another.
    pub async fn apply(&self, object: &Object, manager: &str, mut metadata: Value) -> Result<Arc<Object>, Failure> {
        let key = &object.key;
        let api_version = self.kind(key.kind).map_or_else(|| "v1".into(), |kind| kind.descriptor().api_version());
        metadata["name"] = json!(key.name);
        metadata["uid"] = json!(object.uid);
        let patch = json!({"apiVersion": api_version, "kind": key.kind.kind, "metadata": metadata});
        self.patch(key, &PatchParams::apply(manager).force(), &Patch::Apply(patch)).await
    }

    /// Like `apply`, for what must not be undone by an older write.
    pub async fn apply_in_order(
        &self,
        object: &Object,
        manager: &str,
        metadata: Value,
    ) -> Result<Arc<Object>, Failure> {
        self.in_order(object, |version| {
            let mut metadata = metadata.clone();
            metadata["resourceVersion"] = json!(version);
            self.apply(object, manager, metadata)
        })
        .await
    }

    /// A write that has timed out can still land, even after a later one. So it names the object's version, and
    /// is sent again if someone else has made a newer.
    async fn in_order<T, F>(&self, object: &Object, write: impl Fn(String) -> F) -> Result<T, Failure>
    where
        F: Future<Output = Result<T, Failure>>,
    {
        let cached = || self.get(&object.key).filter(|cached| cached.uid == object.uid);
        let mut version = cached().as_deref().unwrap_or(object).resource_version.clone();
        let deadline = Instant::now() + WATCH_LAG;
        loop {
            let conflict = match write(version.clone()).await {
                Err(failure) if failure.class == Class::Stale && self.fence.is_open() => failure,
                outcome => return outcome,
            };
            version = loop {
                match cached().filter(|_| Instant::now() < deadline) {
                    Some(newer) if newer.resource_version != version => break newer.resource_version.clone(),
                    Some(_) => tokio::time::sleep(WATCH_LAG / 500).await,
                    None => return Err(conflict),
                }
            };
        }
    }

    pub async fn remove_finalizers(&self, object: &Object, unwanted: &[&str]) -> Result<Arc<Object>, Failure> {
        if let Some(rehearsal) = &self.rehearsal {
            return rehearsal.remove_finalizers(self, &object.key, unwanted);
        }
        let kept: Vec<_> = object.finalizers.iter().filter(|it| !unwanted.contains(&it.as_str())).collect();
        let patch = json_patch(json!([
            {"op": "replace", "path": "/metadata/resourceVersion", "value": object.resource_version},
            {"op": "replace", "path": "/metadata/finalizers", "value": kept},
        ]))?;
        let updated = self.patch(&object.key, &params(), &patch).await?;
        if updated.terminating && kept.is_empty() {
            // The reply shows the object as it was, and the watch may lag.
            self.update(|cache| match cache.get(&object.key) {
                Some(cached) if cached.uid == object.uid => cache.remove(&object.key),
                _ => Vec::new(),
            });
        }
        Ok(updated)
    }

    pub async fn merge_spec(&self, object: &Object, spec: Value) -> Result<Arc<Object>, Failure> {
        let patch = json!({"metadata": {"resourceVersion": object.resource_version}, "spec": spec});
        self.patch(&object.key, &params(), &Patch::Merge(patch)).await
    }

    pub async fn write_status(&self, kind: &dyn Kind, object: &Object, status: &Value) -> Result<(), Failure> {
        let key = &object.key;
        if let Some(rehearsal) = &self.rehearsal {
            rehearsal.write_status(key, status);
            return Ok(());
        }
        let (api, params) = (&self.api(kind, Some(&key.namespace)), &params());
        let write = |version| async move {
            let patch = json_patch(json!([
                {"op": "replace", "path": "/metadata/resourceVersion", "value": version},
                {"op": "add", "path": "/status", "value": status},
            ]))?;
            call(self, "write the status of", key, api.patch_status(&key.name, params, &patch)).await
        };
        let raw = self.in_order(object, write).await?;
        self.absorb(Object::new(kind, raw.metadata, &raw.data, &self.served));
        Ok(())
    }

    pub async fn create_owned(&self, key: &Key, spec: &Value, owner: &Object) -> Result<(), Failure> {
        let (kind, owner_kind) = (self.custom_kind(key)?, self.custom_kind(&owner.key)?);
        let owner = json!({
            "apiVersion": owner_kind.descriptor().api_version(),
            "kind": owner.key.kind.kind,
            "name": owner.key.name,
            "uid": owner.uid,
            "blockOwnerDeletion": true,
        });
        let manifest = serde_json::from_value(json!({
            "apiVersion": kind.descriptor().api_version(),
            "kind": key.kind.kind,
            "metadata": {"name": key.name, "ownerReferences": [owner]},
            "spec": spec,
        }))
        .map_err(|error| Failure::new(Class::Invalid, format!("cannot describe {key}: {error}")))?;
        if let Some(rehearsal) = &self.rehearsal {
            rehearsal.create(key, manifest);
            return Ok(());
        }
        let api = self.api(kind, Some(&key.namespace));
        let params = PostParams { field_manager: Some(MANAGER.into()), ..PostParams::default() };
        call(self, "create", key, api.create(&params, &manifest)).await.map(drop)
    }

    pub async fn delete(&self, object: &Object) -> Result<(), Failure> {
        let key = &object.key;
        if let Some(rehearsal) = &self.rehearsal {
            rehearsal.delete(key);
            return Ok(());
        }
        let api = self.api(self.custom_kind(key)?, Some(&key.namespace));
        let only_this = Preconditions { uid: Some(object.uid.clone()), resource_version: None };
        let params = DeleteParams::default().preconditions(only_this);
        call(self, "delete", key, api.delete(&key.name, &params)).await.map(drop)
    }

    async fn patch(&self, key: &Key, params: &PatchParams, patch: &Patch<Value>) -> Result<Arc<Object>, Failure> {
        if let Some(rehearsal) = &self.rehearsal {
            return rehearsal.patch(self, key, patch);
        }
        let updated = if let Some(kind) = self.kind(key.kind) {
            let api = self.api(kind, Some(&key.namespace));
            let raw = call(self, "update", key, api.patch(&key.name, params, patch)).await?;
            Object::new(kind, raw.metadata, &raw.data, &self.served)
        } else {
            let api = Api::<Secret>::namespaced(self.client.clone(), &key.namespace);
            let raw = call(self, "update", key, api.patch_metadata(&key.name, params, patch)).await?;
            Object::metadata_only(SECRET, raw.metadata)
        };
        Ok(self.absorb(updated))
    }

    fn absorb(&self, object: Object) -> Arc<Object> {
        let object = Arc::new(object);
        self.update(|cache| cache.absorb(&object));
        object
    }

    fn custom_kind(&self, key: &Key) -> Result<&dyn Kind, Failure> {
        self.kind(key.kind).ok_or_else(|| Failure::new(Class::Invalid, format!("the kind of {key} is switched off")))
    }
}

fn params() -> PatchParams {
    PatchParams { field_manager: Some(MANAGER.into()), ..PatchParams::default() }
}

fn json_patch(operations: Value) -> Result<Patch<Value>, Failure> {
    serde_json::from_value(operations)
        .map(Patch::Json)
        .map_err(|error| Failure::new(Class::Transient, format!("cannot build a patch: {error}")))
}

pub(super) async fn call<T>(
    cluster: &Cluster,
    verb: &str,
    key: &Key,
    request: impl Future<Output = kube::Result<T>>,
) -> Result<T, Failure> {
    let _slot = cluster.slot().await;
    if !cluster.fence.is_open() {
        return Err(Failure::new(Class::Stale, "this process is not the leader"));
    }
    let (class, cause) = match tokio::time::timeout(TIMEOUT, Box::pin(request)).await {
        Ok(Ok(reply)) => return Ok(reply),
        Ok(Err(kube::Error::Api(status))) if matches!(status.code, 404 | 409) => (Class::Stale, status.message),
        Ok(Err(kube::Error::Api(status))) => (Class::Transient, status.message),
        Ok(Err(error)) => (Class::Transient, error.to_string()),
        Err(_) => (Class::Transient, "the API server did not answer in time".into()),
    };
    Err(Failure::new(class, format!("cannot {verb} {}/{}: {cause}", key.kind.kind, key.name)))
}

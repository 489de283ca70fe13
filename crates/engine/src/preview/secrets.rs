//! Secrets in a preview. Each is read by name when first needed, so a user need not be allowed to list them.

use std::collections::HashMap;
use std::sync::Arc;

use k8s_openapi::api::core::v1::Secret;
use kube::api::{ApiResource, DynamicObject};
use kube::{Api, ResourceExt};
use serde::Deserialize;
use tokio::sync::OnceCell;

use super::Rehearsal;
use crate::cluster::Cluster;
use crate::{Class, Failure, Key, Object, SECRET, SecretData};

#[derive(Default)]
pub(super) struct Secrets {
    reads: HashMap<Key, Arc<OnceCell<()>>>,
    /// Absent for a Secret that does not exist.
    contents: HashMap<Key, Result<Secret, Failure>>,
}

impl Rehearsal {
    pub(super) async fn load_secrets_of(&self, cluster: &Cluster, object: &Object) {
        let references = object.declaration().into_iter().flat_map(|declaration| &declaration.references);
        for reference in references.filter(|reference| reference.kind == SECRET) {
            self.load_secret(cluster, &reference.target(&object.key)).await;
        }
    }

    /// One that cannot be read is taken to exist, so that only an object that needs its content fails.
    pub(crate) async fn load_secret(&self, cluster: &Cluster, key: &Key) {
        let once = self.secrets.lock().reads.entry(key.clone()).or_default().clone();
        let read = async || {
            let read = Api::<Secret>::namespaced(cluster.client.clone(), &key.namespace).get_opt(&key.name).await;
            let Some(content) = read.transpose() else { return };
            let content = content.map_err(|error| {
                let cause = if let kube::Error::Api(status) = error { status.message } else { error.to_string() };
                Failure::new(Class::Transient, format!("cannot read Secret/{}: {cause}", key.name))
            });
            let mut raw = DynamicObject::new(&key.name, &ApiResource::erase::<Secret>(&()));
            match &content {
                Ok(secret) => raw.metadata = secret.metadata.clone(),
                Err(_) => drop(raw.annotations_mut().insert(crate::annotations::ALLOWED_NAMESPACES.into(), "*".into())),
            }
            self.store_quietly(cluster, key, raw);
            self.secrets.lock().contents.insert(key.clone(), content);
        };
        once.get_or_init(read).await;
    }

    /// Lays a manifest's keys and annotations over the live Secret's. Only a change wakes those who use it.
    pub(super) async fn overlay_secret(&self, cluster: &Cluster, key: &Key, mut manifest: DynamicObject) {
        self.load_secret(cluster, key).await;
        let given = Secret::deserialize(&manifest.data).unwrap_or_default();
        let live = self.secrets.lock().contents.remove(key).and_then(Result::ok);
        let mut secret = live.clone().unwrap_or_default();
        let text = given.string_data.into_iter().flatten().map(|(name, text)| (name, text.into_bytes()));
        let entries =
            given.data.into_iter().flatten().chain(text.map(|(name, it)| (name, k8s_openapi::ByteString(it))));
        secret.data.get_or_insert_default().extend(entries);
        for (name, value) in manifest.annotations() {
            secret.annotations_mut().insert(name.clone(), value.clone());
        }
        secret.metadata.name = Some(key.name.to_string());
        if live.as_ref() != Some(&secret) {
            secret.metadata.resource_version = Some("applied".into());
            (manifest.metadata, manifest.data) = (secret.metadata.clone(), serde_json::Value::Null);
            self.store(cluster, key, manifest);
        }
        self.secrets.lock().contents.insert(key.clone(), Ok(secret));
    }

    pub(crate) fn secret_data(&self, key: &Key) -> Result<Arc<SecretData>, Failure> {
        let secret = self.secrets.lock().contents.get(key).cloned().transpose()?.unwrap_or_default();
        Ok(Arc::new(secret.data.into_iter().flatten().map(|(name, value)| (name, value.0)).collect()))
    }
}

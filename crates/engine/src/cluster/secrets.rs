//! The content of the Secrets that objects name, read once per version.

use std::collections::HashMap;
use std::sync::Arc;

use k8s_openapi::api::core::v1::Secret;
use kube::Api;
use tokio::sync::OnceCell;

use super::Cluster;
use super::write::call;
use crate::{Failure, Key, Object, SecretData};

pub(super) type Contents = HashMap<Key, (String, Arc<OnceCell<Arc<SecretData>>>)>;

impl Cluster {
    pub async fn secret_data(&self, secret: &Object) -> Result<Arc<SecretData>, Failure> {
        if let Some(rehearsal) = &self.rehearsal {
            return rehearsal.secret_data(&secret.key);
        }
        let content = {
            let mut contents = self.secrets.lock();
            match contents.get(&secret.key) {
                Some((version, content)) if *version == secret.resource_version => content.clone(),
                _ => {
                    let cache = self.cache();
                    contents.retain(|key, _| cache.is_referenced(key));
                    let content = Arc::<OnceCell<_>>::default();
                    contents.insert(secret.key.clone(), (secret.resource_version.clone(), content.clone()));
                    content
                }
            }
        };
        let read = async || {
            let api = Api::<Secret>::namespaced(self.client.clone(), &secret.key.namespace);
            let data = call(self, "read", &secret.key, api.get(&secret.key.name)).await?.data;
            Ok(Arc::new(data.into_iter().flatten().map(|(key, value)| (key, value.0)).collect()))
        };
        content.get_or_try_init(read).await.cloned()
    }
}

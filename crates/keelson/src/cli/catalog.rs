//! The kinds, as a user names them and as the API server serves them.

use std::sync::Arc;

use anyhow::bail;
use keelson_engine::{Key, Kind, KindId, Object, SECRET};
use kube::api::{ApiResource, DynamicObject};
use kube::{Api, Client};

pub struct Catalog {
    pub kinds: Vec<Arc<dyn Kind>>,
    ids: Vec<KindId>,
}

impl Catalog {
    pub fn new(kinds: Vec<Arc<dyn Kind>>) -> Self {
        Self { ids: kinds.iter().map(|kind| kind.descriptor().id).collect(), kinds }
    }

    pub fn ids(&self) -> &[KindId] {
        &self.ids
    }

    pub fn get(&self, id: KindId) -> Option<&dyn Kind> {
        self.kinds.iter().find(|kind| kind.descriptor().id == id).map(|kind| &**kind)
    }

    /// Whether the kind's objects stand for something in a cloud. The others are templates, or Cluster API's.
    pub fn has_resources(&self, id: KindId) -> bool {
        self.get(id).is_some_and(|kind| !kind.descriptor().finalizer.is_empty())
    }

    /// Takes what kubectl takes: `Network`, `network`, `networks` or `networks.openstack.k-orc.cloud`.
    pub fn resolve(&self, text: &str) -> anyhow::Result<KindId> {
        let text = text.to_lowercase();
        let (name, group) = text.split_once('.').unwrap_or((&text, ""));
        let known = self.kinds.iter().map(|kind| (kind.descriptor().id, kind.descriptor().plural));
        let fits = |(id, plural): &(KindId, &str)| {
            (id.kind.eq_ignore_ascii_case(name) || *plural == name) && id.group.starts_with(group)
        };
        match known.chain([(SECRET, "secrets")]).filter(fits).collect::<Vec<_>>()[..] {
            [(only, _)] => Ok(only),
            [] => bail!("{text} is not one of Keelson's kinds"),
            [(first, _), ..] => bail!("several groups have the kind {name}; add one, as in {name}.{}", first.group),
        }
    }

    pub fn api(&self, client: &Client, id: KindId, namespace: Option<&str>) -> Api<DynamicObject> {
        let resource = self.resource(id);
        match namespace {
            Some(namespace) => Api::namespaced_with(client.clone(), namespace, &resource),
            None => Api::all_with(client.clone(), &resource),
        }
    }

    pub fn resource(&self, id: KindId) -> ApiResource {
        let secrets = || ApiResource::erase::<k8s_openapi::api::core::v1::Secret>(&());
        self.get(id).map_or_else(secrets, |kind| kind.descriptor().api_resource())
    }

    /// The object as the engine reads it. `None` for a Secret.
    pub fn read(&self, key: &Key, raw: &DynamicObject) -> Option<Object> {
        Some(Object::new(self.get(key.kind)?, raw.metadata.clone(), &raw.data, &self.ids))
    }
}

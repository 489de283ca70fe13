//! A control plane, and what a user does in it. Objects are named as kubectl names them: `Network/web`.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use anyhow::{Context, Result};
use k8s_openapi::api::core::v1;
use keelson_sandbox::{ControlPlane, connect};
use kube::api::{ApiResource, DeleteParams, DynamicObject, ListParams, Patch, PatchParams, PostParams};
use kube::{Api, Client};
use serde_json::{Value, from_value, json};

pub struct Cluster {
    pub control_plane: ControlPlane,
    client: Client,
    kinds: HashMap<String, ApiResource>,
    namespaces: AtomicU32,
}

impl Cluster {
    pub async fn start() -> Result<Arc<Self>> {
        let control_plane = ControlPlane::start().await?;
        control_plane.install_cluster_api_stand_ins().await?;
        let (client, kinds) = (connect(control_plane.kubeconfig()).await?, control_plane.kinds().await?);
        Ok(Arc::new(Self { control_plane, client, kinds, namespaces: AtomicU32::new(0) }))
    }

    pub async fn namespace(self: &Arc<Self>) -> Result<Namespace> {
        let name = format!("trial-{:05}", self.namespaces.fetch_add(1, Ordering::Relaxed));
        let wanted: v1::Namespace = from_value(json!({"metadata": {"name": name}}))?;
        Api::all(self.client.clone()).create(&PostParams::default(), &wanted).await?;
        Ok(Namespace { name, cluster: self.clone() })
    }
}

#[derive(Clone)]
pub struct Namespace {
    pub name: String,
    cluster: Arc<Cluster>,
}

impl Namespace {
    pub fn resource(&self, kind: &str) -> Result<&ApiResource> {
        self.cluster.kinds.get(kind).with_context(|| format!("the cluster has no kind {kind}"))
    }

    pub fn client(&self) -> Client {
        self.cluster.client.clone()
    }

    fn api(&self, kind: &str) -> Result<Api<DynamicObject>> {
        Ok(Api::namespaced_with(self.client(), &self.name, self.resource(kind)?))
    }

    fn locate<'a>(&self, object: &'a str) -> Result<(Api<DynamicObject>, &'a str)> {
        let (kind, name) = object.split_once('/').with_context(|| format!("{object} is not Kind/name"))?;
        Ok((self.api(kind)?, name))
    }

    pub async fn create(&self, manifest: &Value) -> Result<Value> {
        let object = name_of(manifest);
        let created = self.locate(&object)?.0.create(&PostParams::default(), &from_value(manifest.clone())?).await;
        Ok(json!(created.with_context(|| format!("cannot create {object}"))?))
    }

    pub async fn apply(&self, manifest: &Value) -> Result<Value> {
        let object = name_of(manifest);
        let (api, name) = self.locate(&object)?;
        let applied = api.patch(name, &PatchParams::apply("user").force(), &Patch::Apply(manifest)).await;
        Ok(json!(applied.with_context(|| format!("cannot apply {object}"))?))
    }

    /// Does nothing if the object is gone.
    pub async fn patch(&self, object: &str, merge: Value) -> Result<()> {
        let (api, name) = self.locate(object)?;
        unless_gone(api.patch(name, &PatchParams::default(), &Patch::Merge(merge)).await)
    }

    pub async fn set_status(&self, object: &str, status: &Value) -> Result<()> {
        let (api, name) = self.locate(object)?;
        api.patch_status(name, &PatchParams::default(), &Patch::Merge(json!({"status": status}))).await?;
        Ok(())
    }

    pub async fn delete(&self, object: &str) -> Result<()> {
        let (api, name) = self.locate(object)?;
        unless_gone(api.delete(name, &DeleteParams::default()).await)
    }

    /// Removes an object past its finalizers, as the loss of a cluster would.
    pub async fn lose(&self, object: &str) -> Result<()> {
        // In this order, a write that is still on its way cannot put a finalizer back.
        self.delete(object).await?;
        self.patch(object, json!({"metadata": {"finalizers": null}})).await
    }

    pub async fn get(&self, object: &str) -> Result<Option<Value>> {
        let (api, name) = self.locate(object)?;
        Ok(api.get_opt(name).await?.map(|found| json!(found)))
    }

    pub async fn list(&self, kind: &str) -> Result<Vec<Value>> {
        Ok(self.api(kind)?.list(&ListParams::default()).await?.iter().map(|found| json!(found)).collect())
    }
}

fn unless_gone<T>(outcome: kube::Result<T>) -> Result<()> {
    match outcome {
        Err(kube::Error::Api(status)) if status.code == 404 => Ok(()),
        outcome => Ok(outcome.map(drop)?),
    }
}

pub fn name_of(manifest: &Value) -> String {
    format!("{}/{}", text(&manifest["kind"]), text(&manifest["metadata"]["name"]))
}

pub fn kind_of(object: &str) -> &str {
    object.split('/').next().unwrap_or_default()
}

pub fn secret(name: &str, data: &Value) -> Value {
    json!({"apiVersion": "v1", "kind": "Secret", "metadata": {"name": name}, "stringData": data})
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

pub fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

//! Installs the CRDs that the operator's own binary prints.

use anyhow::{Context, Result};
use futures::future::try_join_all;
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
use kube::api::{ApiResource, GroupVersionKind, ListParams, PostParams};
use kube::runtime::wait::{await_condition, conditions};
use kube::{Api, Client, ResourceExt};
use serde_json::{from_value, json};
use tokio::process::Command;
use tokio::time::timeout;

use crate::process::{START_TIMEOUT, output};
use crate::programs;

/// Returns once every CRD is established.
pub async fn install(client: &Client) -> Result<()> {
    let yaml = String::from_utf8(output(Command::new(programs::keelson()?).arg("crds")).await?)?;
    let crds: Vec<CustomResourceDefinition> =
        serde_saphyr::from_multiple(&yaml).context("cannot parse the output of `keelson crds`")?;
    install_all(client, &crds).await
}

pub async fn install_all(client: &Client, crds: &[CustomResourceDefinition]) -> Result<()> {
    let api = Api::all(client.clone());
    try_join_all(crds.iter().map(async |crd| {
        establish(&api, crd).await.with_context(|| format!("cannot install the CRD {}", crd.name_any()))
    }))
    .await?;
    Ok(())
}

pub async fn installed(client: Client) -> Result<Vec<ApiResource>> {
    let crds = Api::<CustomResourceDefinition>::all(client).list(&ListParams::default()).await?;
    let resource = |CustomResourceDefinition { spec, .. }| {
        let kind = GroupVersionKind::gvk(&spec.group, &spec.versions.first()?.name, &spec.names.kind);
        Some(ApiResource::from_gvk_with_plural(&kind, &spec.names.plural))
    };
    Ok(crds.into_iter().filter_map(resource).collect())
}

pub fn cluster_api_stand_in(kind: &str) -> Result<CustomResourceDefinition> {
    let plural = format!("{}s", kind.to_lowercase());
    let schema = json!({"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": true}});
    let spec = json!({
        "group": "cluster.x-k8s.io", "scope": "Namespaced", "names": {"kind": kind, "plural": plural},
        "versions": [{"name": "v1beta2", "served": true, "storage": true, "schema": schema}],
    });
    Ok(from_value(json!({"metadata": {"name": format!("{plural}.cluster.x-k8s.io")}, "spec": spec}))?)
}

async fn establish(api: &Api<CustomResourceDefinition>, crd: &CustomResourceDefinition) -> Result<()> {
    api.create(&PostParams::default(), crd).await?;
    timeout(START_TIMEOUT, await_condition(api.clone(), &crd.name_any(), conditions::is_crd_established())).await??;
    Ok(())
}

//! Installs the CRDs that the operator's own binary prints.

use anyhow::{Context, Result};
use futures::future::try_join_all;
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
use kube::api::PostParams;
use kube::runtime::wait::{await_condition, conditions};
use kube::{Api, Client, ResourceExt};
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

async fn establish(api: &Api<CustomResourceDefinition>, crd: &CustomResourceDefinition) -> Result<()> {
    api.create(&PostParams::default(), crd).await?;
    timeout(START_TIMEOUT, await_condition(api.clone(), &crd.name_any(), conditions::is_crd_established())).await??;
    Ok(())
}

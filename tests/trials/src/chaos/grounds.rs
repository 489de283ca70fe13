//! What all trials share.

use std::collections::BTreeMap;
use std::fs;
use std::sync::Arc;

use anyhow::{Context, Result};
use clap::ValueEnum;
use keelson_sandbox::ImageServer;
use serde_json::Value;

use super::cloud::{Cloud, Make};
use super::example::Example;
use super::proxy::Upstream;
use super::site::Site;
use crate::cluster::{Cluster, text};

pub struct Grounds {
    pub upstream: Arc<Upstream>,
    /// For the chart's ServiceAccount.
    pub kubeconfig: Value,
    cluster: Arc<Cluster>,
    examples: BTreeMap<Make, Arc<Example>>,
    _image: ImageServer,
}

impl Grounds {
    pub async fn start() -> Result<Self> {
        let (cluster, image) = (Cluster::start().await?, ImageServer::start().await?);
        let kubeconfig: Value =
            serde_saphyr::from_str(&fs::read_to_string(cluster.control_plane.operator_kubeconfig()?)?)?;
        let upstream = Upstream::new(text(&kubeconfig["clusters"][0]["cluster"]["server"]))?;
        let examples = Make::value_variants().iter().map(|&make| Ok((make, Arc::new(Example::of(make, &image.url)?))));
        let examples = examples.collect::<Result<_>>()?;
        Ok(Self { upstream: Arc::new(upstream), kubeconfig, cluster, examples, _image: image })
    }

    pub fn example(&self, make: Make) -> Result<&Arc<Example>> {
        self.examples.get(&make).with_context(|| format!("{make:?} has no example"))
    }

    pub async fn site(&self, make: Make, cloud: Arc<Cloud>) -> Result<Site> {
        Site::open(self.cluster.namespace().await?, cloud, self.example(make)?.clone()).await
    }
}

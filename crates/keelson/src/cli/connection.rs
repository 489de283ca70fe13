//! The way to the cluster.

use std::path::PathBuf;

use anyhow::Context;
use kube::config::{KubeConfigOptions, Kubeconfig};
use kube::{Client, Config};

#[derive(clap::Args)]
#[command(next_help_heading = "Cluster")]
pub struct Connection {
    /// The kubeconfig to use [default: $KUBECONFIG, ~/.kube/config, or the pod's service account]
    #[arg(long, value_name = "FILE")]
    kubeconfig: Option<PathBuf>,
    /// The kubeconfig's context to use [default: its current one]
    #[arg(long, value_name = "NAME")]
    context: Option<String>,
}

impl Connection {
    pub async fn open(&self) -> anyhow::Result<Client> {
        keelson_http::install_crypto();
        let client = async { anyhow::Ok(Client::try_from(self.config().await?)?) }.await;
        // These errors repeat their sources.
        client.map_err(|error| anyhow::anyhow!("{error}")).context("cannot set up the Kubernetes client")
    }

    async fn config(&self) -> anyhow::Result<Config> {
        let options = KubeConfigOptions { context: self.context.clone(), ..KubeConfigOptions::default() };
        Ok(match (&self.kubeconfig, &self.context) {
            (Some(path), _) => Config::from_custom_kubeconfig(Kubeconfig::read_from(path)?, &options).await?,
            (None, Some(_)) => Config::from_kubeconfig(&options).await?,
            (None, None) => Config::infer().await?,
        })
    }
}

/// The API server's own words, or the deepest cause.
pub fn explain(error: kube::Error) -> String {
    match error {
        kube::Error::Api(status) => status.message,
        other => format!("cannot reach the API server: {}", anyhow::Error::from(other).root_cause()),
    }
}

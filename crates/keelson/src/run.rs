//! `keelson run`.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Context;
use keelson_engine::Options;
use keelson_http::{Settings, Tls, Transport};
use kube::config::{KubeConfigOptions, Kubeconfig};
use tokio::signal::unix::{SignalKind, signal};
use tokio_util::sync::CancellationToken;
use tracing_subscriber::EnvFilter;

#[derive(clap::Args)]
pub struct Args {
    /// The kubeconfig to use [default: $KUBECONFIG, ~/.kube/config, or the pod's service account]
    #[arg(long, value_name = "FILE")]
    kubeconfig: Option<PathBuf>,
    /// Watch only this namespace; repeatable [default: all]
    #[arg(long = "namespace", value_name = "NAME")]
    namespaces: Vec<String>,
    /// How often to read a settled resource again, unless its object says; 0 is never
    #[arg(long, value_name = "DURATION", default_value = "0", value_parser = duration)]
    default_resync_period: Duration,
    /// Adopt any resource that matches an object's adoption key, as ORC does
    #[arg(long)]
    adopt_by_name: bool,
    /// How long to look for a create whose reply was lost before sending another
    #[arg(long, value_name = "DURATION", default_value = "30s", value_parser = duration)]
    lost_create_wait: Duration,
    /// How long a cloud may take to answer, and a transfer may stall
    #[arg(long, value_name = "DURATION", default_value = "60s", value_parser = positive_duration)]
    request_timeout: Duration,
    /// PEM roots for credentials that bring none [default: the system's]
    #[arg(long, value_name = "FILE")]
    default_ca_certs: Option<PathBuf>,
}

fn duration(text: &str) -> Result<Duration, String> {
    let parsed = keelson_engine::schema::resync_period(Some(text));
    parsed.map(Option::unwrap_or_default).map_err(|_| "expected a duration such as 30s, 10m or 1h30m".into())
}

fn positive_duration(text: &str) -> Result<Duration, String> {
    Some(duration(text)?).filter(|duration| !duration.is_zero()).ok_or_else(|| "has to be above zero".into())
}

#[tokio::main]
pub async fn run(args: Args) -> anyhow::Result<()> {
    tracing_subscriber::fmt()
        .with_env_filter(EnvFilter::try_from_default_env().unwrap_or_else(|_| "info".into()))
        .with_writer(std::io::stderr)
        .with_ansi(std::io::stderr().is_terminal())
        .with_target(false)
        .init();
    keelson_http::install_crypto();

    let read = |path: &PathBuf| std::fs::read(path).with_context(|| format!("cannot read {}", path.display()));
    let default_roots = args.default_ca_certs.as_ref().map(read).transpose()?;
    let transport =
        Transport::new(Settings { request_timeout: args.request_timeout, default_roots, ..Settings::default() });
    if args.default_ca_certs.is_some() {
        transport.client(Tls::default()).context("cannot use --default-ca-certs")?;
    }
    let client = kubernetes(args.kubeconfig.as_deref()).await.context("cannot set up the Kubernetes client")?;
    let options = Options {
        namespaces: args.namespaces,
        default_resync: args.default_resync_period,
        adopt_by_name: args.adopt_by_name,
        lost_create_wait: args.lost_create_wait,
    };
    keelson_engine::run(client, crate::kinds(&transport), options, stop_on_signal()?).await;
    Ok(())
}

async fn kubernetes(kubeconfig: Option<&Path>) -> anyhow::Result<kube::Client> {
    let config = match kubeconfig {
        Some(path) => {
            kube::Config::from_custom_kubeconfig(Kubeconfig::read_from(path)?, &KubeConfigOptions::default()).await?
        }
        None => kube::Config::infer().await?,
    };
    Ok(config.try_into()?)
}

fn stop_on_signal() -> std::io::Result<CancellationToken> {
    let stop = CancellationToken::new();
    for kind in [SignalKind::terminate(), SignalKind::interrupt()] {
        let (mut signals, stop) = (signal(kind)?, stop.clone());
        tokio::spawn(async move {
            signals.recv().await;
            stop.cancel();
        });
    }
    Ok(stop)
}

//! `keelson run`.

mod endpoints;
mod flags;
mod leases;

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use anyhow::Context;
use keelson_engine::{Options, Supervision};
use keelson_http::{AddressPolicy, Settings, Tls, Transport};
use kube::config::{KubeConfigOptions, Kubeconfig};
use tokio::signal::unix::{SignalKind, signal};
use tokio_util::sync::CancellationToken;
use tracing_subscriber::EnvFilter;

use self::flags::LogFormat;
pub use self::flags::{Args, address_range, from_go_style, positive_duration, with_go_switches};
use self::leases::{Election, ORC_LEASE, OWN_LEASE};

#[tokio::main]
pub async fn run(args: Args) -> anyhow::Result<()> {
    start_logging(&args);
    keelson_http::install_crypto();
    let client = kubernetes(args.kubeconfig.as_deref()).await.context("cannot set up the Kubernetes client")?;

    let own_namespace = args.leader_elect_namespace.as_deref().unwrap_or(client.default_namespace());
    let own_lease = args.leader_elect.then_some((own_namespace, OWN_LEASE));
    let orc_lease = args.orc_lease_namespace.as_deref().map(|namespace| (namespace, ORC_LEASE));
    let leases: Vec<_> = own_lease.into_iter().chain(orc_lease).collect();
    let mut election = Election::new(&client, &leases, args.leader_elect_lease_duration);
    let supervision = Supervision { stop: stop_on_signal()?, fence: election.fence.clone(), ..Supervision::default() };

    let read = |path: &PathBuf| std::fs::read(path).with_context(|| format!("cannot read {}", path.display()));
    let transport = Transport::new(Settings {
        request_timeout: args.request_timeout,
        default_roots: args.default_ca_certs.as_ref().map(read).transpose()?,
        fence: election.fence.clone(),
        addresses: AddressPolicy { allowed: args.allowed_addresses, denied: args.denied_addresses },
        max_image_bytes: args.max_image_size,
        metrics: supervision.metrics.cloud_calls.clone(),
        ..Settings::default()
    });
    if args.default_ca_certs.is_some() {
        transport.client(Tls::default()).context("cannot use --default-ca-certs")?;
    }
    if let Some(address) = args.health_probe_bind_address.0 {
        endpoints::serve_probes(address, supervision.synced.clone()).await?;
    }
    if let Some(address) = args.metrics_bind_address.0 {
        endpoints::serve_metrics(address, supervision.metrics.clone(), args.metrics_secure.then(|| client.clone()))
            .await?;
    }

    let oxide = keelson_oxide::Settings {
        poll_period: args.oxide_poll_period,
        watch_filter: args.watch_filter.filter(|value| !value.is_empty()),
    };
    let kinds = args.clouds.apply(crate::kinds(&transport, oxide));
    let options = Options {
        // Cluster API's convention is that an empty name means all.
        namespaces: args.namespaces.into_iter().filter(|name| !name.is_empty()).collect(),
        allow_cross_namespace_secrets: args.allow_cross_namespace_secrets,
        default_resync: args.default_resync_period,
        adopt_by_name: args.adopt_by_name,
        lost_create_wait: args.lost_create_wait,
    };
    // The Leases are renewed until the passes in flight have finished.
    let ended = tokio::select! {
        () = keelson_engine::run(client, kinds, options, supervision) => Ok(()),
        lost = election.run() => Err(lost),
    };
    election.resign().await;
    ended
}

fn start_logging(args: &Args) {
    let from_environment = || EnvFilter::try_from_default_env().unwrap_or_else(|_| "info".into());
    let filter = args.log_level.map_or_else(from_environment, EnvFilter::new);
    let logs = tracing_subscriber::fmt().with_env_filter(filter).with_writer(std::io::stderr).with_target(false);
    match args.log_format {
        LogFormat::Text => logs.with_ansi(std::io::stderr().is_terminal()).init(),
        LogFormat::Json => logs.json().init(),
    }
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

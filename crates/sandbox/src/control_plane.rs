//! etcd, kube-apiserver and kube-controller-manager, with Keelson's CRDs and ServiceAccount installed.

use std::collections::HashMap;
use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use k8s_openapi::api::coordination::v1::Lease;
use k8s_openapi::api::core::v1::{Event, Namespace, Secret};
use kube::api::ApiResource;
use kube::config::{KubeConfigOptions, Kubeconfig};
use kube::{Api, Client, Config};
use rcgen::KeyPair;
use rustix::process::Signal;
use serde_json::json;
use tokio::net::TcpStream;

use crate::process::{POLL_INTERVAL, Process};
use crate::scratch::Scratch;
use crate::{account, crds, programs};

const START_ATTEMPTS: usize = 3;

/// Stopped when dropped. It holds no task, so it can outlive the runtime that started it.
pub struct ControlPlane {
    /// Clients before their servers, which is the order in which they are dropped.
    controllers: Process,
    api_server: Process,
    etcd: Process,
    api_server_command: Command,
    kubeconfig: PathBuf,
    operator_kubeconfig: Option<PathBuf>,
    scratch: Scratch,
}

impl ControlPlane {
    pub async fn start() -> Result<Self> {
        with_port_retries(|| Self::start_once(true)).await
    }

    /// With nothing of Keelson's in it.
    pub async fn start_bare() -> Result<Self> {
        with_port_retries(|| Self::start_once(false)).await
    }

    async fn start_once(install: bool) -> Result<Self> {
        let scratch = Scratch::new()?;
        let (etcd, etcd_url) = start_etcd(&scratch).await?;
        let (mut api_server_command, kubeconfig) = prepare_api_server(&scratch, &etcd_url).await?;
        let api_server = start_api_server(&mut api_server_command, &scratch, &kubeconfig).await?;
        let mut operator_kubeconfig = None;
        if install {
            operator_kubeconfig = Some(account::install(&scratch, &kubeconfig).await?);
            crds::install(&connect(&kubeconfig).await?).await?;
        }
        // Last, because the garbage collector looks for new kinds only every 30 seconds.
        let controllers = start_controllers(&scratch, &kubeconfig).await?;
        Ok(Self { controllers, api_server, etcd, api_server_command, kubeconfig, operator_kubeconfig, scratch })
    }

    /// The path of an administrator's kubeconfig.
    pub fn kubeconfig(&self) -> &Path {
        &self.kubeconfig
    }

    /// The path of a kubeconfig for the chart's ServiceAccount.
    pub fn operator_kubeconfig(&self) -> Result<&Path> {
        self.operator_kubeconfig.as_deref().context("a bare control plane has no ServiceAccount for the operator")
    }

    /// The API server's and etcd's.
    pub fn storage_pids(&self) -> [u32; 2] {
        [self.api_server.pid(), self.etcd.pid()]
    }

    /// Cluster API's Cluster and Machine, with no schema and no controller.
    pub async fn install_cluster_api_stand_ins(&self) -> Result<()> {
        let definitions = [crds::cluster_api_stand_in("Cluster")?, crds::cluster_api_stand_in("Machine")?];
        crds::install_all(&connect(&self.kubeconfig).await?, &definitions).await
    }

    /// By name, every custom kind and the built-in ones that the operator writes.
    pub async fn kinds(&self) -> Result<HashMap<String, ApiResource>> {
        let built_in =
            [ApiResource::erase::<Secret>(&()), ApiResource::erase::<Event>(&()), ApiResource::erase::<Lease>(&())];
        let all = crds::installed(connect(&self.kubeconfig).await?).await?.into_iter().chain(built_in);
        Ok(all.map(|resource| (resource.kind.clone(), resource)).collect())
    }

    /// Fails if one of the servers has exited.
    pub fn check(&mut self) -> Result<()> {
        [&mut self.etcd, &mut self.api_server, &mut self.controllers].into_iter().try_for_each(Process::check)
    }

    /// `kill -9`.
    pub async fn kill_api_server(&mut self) -> Result<()> {
        self.api_server.signal(Signal::KILL)?;
        while self.api_server.check().is_ok() {
            tokio::time::sleep(POLL_INTERVAL).await;
        }
        Ok(())
    }

    /// After a kill, on the same port.
    pub async fn start_api_server(&mut self) -> Result<()> {
        self.api_server = start_api_server(&mut self.api_server_command, &self.scratch, &self.kubeconfig).await?;
        Ok(())
    }
}

/// A client for the current runtime.
pub async fn connect(kubeconfig: &Path) -> Result<Client> {
    keelson_http::install_crypto();
    let mut config =
        Config::from_custom_kubeconfig(Kubeconfig::read_from(kubeconfig)?, &KubeConfigOptions::default()).await?;
    config.proxy_url = None;
    Ok(Client::try_from(config)?)
}

/// A port is only known to be free until it is handed over, and another process can take it in between.
pub async fn with_port_retries<T, F: Future<Output = Result<T>>>(start: impl Fn() -> F) -> Result<T> {
    for _ in 1..START_ATTEMPTS {
        match start().await {
            Err(error) if format!("{error:#}").contains("address already in use") => {}
            outcome => return outcome,
        }
    }
    start().await
}

pub fn free_ports<const N: usize>() -> Result<[u16; N]> {
    let mut held = Vec::new();
    let mut ports = [0; N];
    for port in &mut ports {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).context("cannot find a free port on 127.0.0.1")?;
        *port = listener.local_addr()?.port();
        held.push(listener);
    }
    Ok(ports)
}

/// A Go server's command, with flags that may name files relative to the scratch folder.
pub async fn server(program: &str, scratch: &Scratch) -> Result<Command> {
    let mut command = Command::new(programs::get(program).await?);
    // Memory is cheaper than CPU here.
    command.current_dir(scratch.path()).env("GOGC", "300");
    Ok(command)
}

async fn start_etcd(scratch: &Scratch) -> Result<(Process, String)> {
    let mut command = server("etcd", scratch).await?;
    let [port, peer_port] = free_ports()?;
    let (url, peer_url) = (format!("http://127.0.0.1:{port}"), format!("http://127.0.0.1:{peer_port}"));
    command
        .args(["--data-dir=etcd", "--unsafe-no-fsync", "--logger=zap", "--log-level=warn"])
        // A lone member has nobody to wait for before it elects itself.
        .args(["--heartbeat-interval=20", "--election-timeout=100"])
        .args(["--listen-client-urls", &url, "--advertise-client-urls", &url])
        .args(["--listen-peer-urls", &peer_url, "--initial-advertise-peer-urls", &peer_url])
        .arg(format!("--initial-cluster=default={peer_url}"));
    if cfg!(target_arch = "aarch64") {
        command.env("ETCD_UNSUPPORTED_ARCH", "arm64");
    }
    let mut etcd = Process::start("etcd", &mut command, scratch.path())?;
    etcd.wait_until(|| async { TcpStream::connect((Ipv4Addr::LOCALHOST, port)).await.is_ok() }).await?;
    Ok((etcd, url))
}

async fn prepare_api_server(scratch: &Scratch, etcd_url: &str) -> Result<(Command, PathBuf)> {
    let mut command = server("kube-apiserver", scratch).await?;
    let [port] = free_ports()?;
    let kubeconfig = write_credentials(scratch, port)?;
    command
        .args([format!("--etcd-servers={etcd_url}"), format!("--secure-port={port}")])
        .args(["--bind-address=127.0.0.1", "--advertise-address=127.0.0.1", "--endpoint-reconciler-type=none"])
        .args(["--tls-cert-file=serving.crt", "--tls-private-key-file=serving.key"])
        .args(["--token-auth-file=tokens.csv", "--authorization-mode=RBAC"])
        // Off by default, but on in OpenShift. It asks more of whoever sets an owner reference.
        .arg("--enable-admission-plugins=OwnerReferencesPermissionEnforcement")
        .args(["--service-account-key-file=accounts.pub", "--service-account-signing-key-file=accounts.key"])
        .args(["--service-account-issuer=https://kubernetes.default.svc", "--service-cluster-ip-range=10.0.0.0/24"])
        .args(["--enable-priority-and-fairness=false", "--profiling=false"])
        // Streaming lists need a newer etcd than conda-forge has.
        .arg("--feature-gates=WatchList=false");
    Ok((command, kubeconfig))
}

async fn start_api_server(command: &mut Command, scratch: &Scratch, kubeconfig: &Path) -> Result<Process> {
    let mut api_server = Process::start("kube-apiserver", command, scratch.path())?;
    let client = connect(kubeconfig).await?;
    let ready = || async {
        let Ok(request) = axum::http::Request::get("/readyz").body(Vec::new()) else { return false };
        client.request_text(request).await.is_ok() && Api::<Namespace>::all(client.clone()).get("default").await.is_ok()
    };
    api_server.wait_until(ready).await?;
    Ok(api_server)
}

/// Writes the API server's keys and an administrator's token, and returns the kubeconfig that goes with them.
fn write_credentials(scratch: &Scratch, port: u16) -> Result<PathBuf> {
    let serving = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned(), "localhost".to_owned()])?;
    let certificate = scratch.write("serving.crt", serving.cert.pem())?;
    scratch.write("serving.key", serving.signing_key.serialize_pem())?;
    let accounts = KeyPair::generate()?;
    scratch.write("accounts.key", accounts.serialize_pem())?;
    scratch.write("accounts.pub", accounts.public_key_pem())?;
    let token = uuid::Uuid::new_v4().to_string();
    scratch.write("tokens.csv", format!("{token},admin,admin,system:masters\n"))?;

    let name = "keelson-sandbox";
    let cluster = json!({"server": format!("https://127.0.0.1:{port}"), "certificate-authority": certificate});
    let kubeconfig = json!({
        "apiVersion": "v1",
        "kind": "Config",
        "clusters": [{"name": name, "cluster": cluster}],
        "users": [{"name": "admin", "user": {"token": token}}],
        "contexts": [{"name": name, "context": {"cluster": name, "user": "admin", "namespace": "default"}}],
        "current-context": name,
    });
    scratch.write("kubeconfig", serde_saphyr::to_string(&kubeconfig)?)
}

async fn start_controllers(scratch: &Scratch, kubeconfig: &Path) -> Result<Process> {
    let mut command = server("kube-controller-manager", scratch).await?;
    command
        .arg("--kubeconfig")
        .arg(kubeconfig)
        .arg("--controllers=namespace,garbagecollector,serviceaccount,clusterrole-aggregation")
        .args(["--leader-elect=false", "--secure-port=0"])
        // Emptying a namespace takes two calls for every kind there is.
        .args(["--kube-api-qps=1000", "--kube-api-burst=2000", "--concurrent-namespace-syncs=50"]);
    Process::start("kube-controller-manager", &mut command, scratch.path())
}

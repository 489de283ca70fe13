//! Cluster API's real core manager, with its CRDs and webhooks. Of the kubeadm providers there are only the CRDs,
//! so that a cluster template can be applied.

use std::net::Ipv4Addr;
use std::path::Path;

use anyhow::{Context, Result};
use k8s_openapi::ByteString;
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio::process::Command;

use crate::control_plane::{free_ports, server, with_port_retries};
use crate::process::{Process, output};
use crate::programs::cluster_api::{CORE_MANAGER, CRDS, WEBHOOKS};
use crate::scratch::Scratch;
use crate::{connect, crds, programs};

/// Stopped when dropped.
pub struct ClusterApi {
    manager: Process,
    _scratch: Scratch,
}

impl ClusterApi {
    pub async fn start(kubeconfig: &Path) -> Result<Self> {
        let scratch = Scratch::new()?;
        let manager = programs::get(CORE_MANAGER).await?.canonicalize()?;
        let package = manager.ancestors().nth(2).context("the core manager is not in a `bin` folder")?;

        let mut definitions: Vec<CustomResourceDefinition> = read(kubeconfig, &package.join(CRDS)).await?;
        for definition in &mut definitions {
            // The older versions would need a conversion webhook.
            definition.spec.versions.retain(|version| version.storage);
        }
        crds::install_all(&connect(kubeconfig).await?, &definitions).await?;

        let serving = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()])?;
        scratch.write("tls.crt", serving.cert.pem())?;
        scratch.write("tls.key", serving.signing_key.serialize_pem())?;
        let (manager, port) = with_port_retries(|| start_manager(&scratch, kubeconfig)).await?;

        let mut configurations: Vec<Value> = read(kubeconfig, &package.join(WEBHOOKS)).await?;
        for webhook in configurations.iter_mut().filter_map(|it| it["webhooks"].as_array_mut()).flatten() {
            let path = webhook["clientConfig"]["service"]["path"].as_str().context("a webhook has no path")?;
            let url = format!("https://127.0.0.1:{port}{path}");
            webhook["clientConfig"] = json!({"url": url, "caBundle": ByteString(serving.cert.pem().into())});
            // The default of 10 seconds is too short on a busy machine.
            webhook["timeoutSeconds"] = json!(30);
        }
        let list = json!({"apiVersion": "v1", "kind": "List", "items": configurations});
        let list = scratch.write("webhooks.json", list.to_string())?;
        let mut create = kubectl(kubeconfig).await?;
        create.args(["create", "--validate=false", "--cache-dir"]).arg(scratch.path()).arg("--filename").arg(list);
        output(&mut create).await.context("cannot register Cluster API's webhooks")?;
        Ok(Self { manager, _scratch: scratch })
    }

    pub fn log(&self) -> &Path {
        self.manager.log()
    }

    /// Fails if the manager has exited.
    pub fn check(&mut self) -> Result<()> {
        self.manager.check()
    }
}

async fn kubectl(kubeconfig: &Path) -> Result<Command> {
    let mut command = Command::new(programs::get("kubectl").await?);
    command.env("KUBECONFIG", kubeconfig);
    Ok(command)
}

/// Reads manifests, with the labels that a release and `clusterctl init` give them.
async fn read<T: DeserializeOwned>(kubeconfig: &Path, path: &Path) -> Result<Vec<T>> {
    let mut label = kubectl(kubeconfig).await?;
    label.args(["label", "--local", "--output=json", "--filename"]).arg(path);
    let json = output(label.args(["clusterctl.cluster.x-k8s.io=", "cluster.x-k8s.io/v1beta2=v1beta2"])).await?;
    let objects: Result<_, _> = serde_json::Deserializer::from_slice(&json).into_iter().collect();
    objects.with_context(|| format!("cannot parse {}", path.display()))
}

/// Returns it with the port of its webhooks.
async fn start_manager(scratch: &Scratch, kubeconfig: &Path) -> Result<(Process, u16)> {
    let mut command = server(CORE_MANAGER, scratch).await?;
    let [port] = free_ports()?;
    command
        .arg("--kubeconfig")
        .arg(kubeconfig)
        .args(["--webhook-cert-dir=.", &format!("--webhook-port={port}"), "--health-addr=0", "--diagnostics-address=0"])
        .args(["--feature-gates=ClusterTopology=true"])
        .arg("--skip-crd-migration-phases=StorageVersionMigration,CleanupManagedFields");
    let mut manager = Process::start(CORE_MANAGER, &mut command, scratch.path())?;
    manager.wait_until(|| async { TcpStream::connect((Ipv4Addr::LOCALHOST, port)).await.is_ok() }).await?;
    Ok((manager, port))
}
